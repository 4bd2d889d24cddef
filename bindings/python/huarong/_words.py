"""The messages of the Python layer, in English and Chinese. The engine has its own."""

from typing import Final

WORDS: Final = {
    "not-whole": (
        "{value} is not a tile: tiles are whole numbers from 0",
        "{value} 不是滑块的编号：编号须为从 0 开始的整数",
    ),
    "not-a-label": (
        "{value} is not a label: labels are words or whole numbers",
        "{value} 不能作标号：标号须为文字或整数",
    ),
    "ragged": ("the rows are not all of one length", "各行的长度不一致"),
    "masked": ("the array has masked cells; fill them first", "数组中有被遮盖的元素，请先填充"),
    "not-a-board": ("an array of shape {shape} is not one board", "形状为 {shape} 的数组不是一个棋盘"),
    "not-boards": (
        "an array of shape {shape} is not a list of boards of shape {board}",
        "形状为 {shape} 的数组不是一组形状为 {board} 的棋盘",
    ),
    "in-board": ("board {index}: {cause}", "第 {index} 个棋盘：{cause}"),
    "not-a-grid": (
        "costs need rows and columns, and this has shape {shape}",
        "代价须为二维数组，而它的形状是 {shape}",
    ),
    "not-costs": (
        "costs must be real numbers that float64 holds exactly, and these are {dtype}",
        "代价须为 float64 能精确表示的实数，而这些是 {dtype}",
    ),
    "bad-cost": (
        "the cell {cell} costs {cost}, but a cost is from 1e-290 to 1e290, or 0, negative or inf for a wall",
        "格子 {cell} 的代价是 {cost}，但代价须在 1e-290 到 1e290 之间，或用 0、负数、inf 表示墙",
    ),
    "not-a-cell": ("{value} is not a (row, column)", "{value} 不是 (行, 列)"),
    "outside": (
        "the cell {cell} is outside a grid of shape {shape}",
        "格子 {cell} 在形状为 {shape} 的网格之外",
    ),
    "on-wall": ("the cell {cell} is a wall", "格子 {cell} 是墙"),
    "near-wall": ("the cell {cell} is within {radius} of a wall", "格子 {cell} 与墙的距离不超过 {radius}"),
    "one-cell": ("one cell, with closest or any_angle", "一个格子（已给出 closest 或 any_angle）"),
    "in-query": ("query {index}: {cause}", "第 {index} 个查询：{cause}"),
    "negative-cell": ("the cell {cell} is outside the maze", "格子 {cell} 在迷宫之外"),
    "text-or-path": (
        "{cause}. A str is the puzzle's own text; to read the file, pass Path({name!r})",
        "{cause}。str 会被当作题目本身的文本；要读取文件，请传入 Path({name!r})",
    ),
    "world-only-solves": (
        "only solve works in metres; for anything else, read the map without world=True",
        "只有 solve 支持以米为单位；其他操作请在读取地图时去掉 world=True",
    ),
    "metres": ("(x, y) in metres", "以米为单位的 (x, y)"),
    "not-cells": (
        "cells are whole numbers in an array of shape (n, 2), and this is {dtype} of shape {shape}",
        "格子须是形状为 (n, 2) 的整数数组，而它是形状为 {shape} 的 {dtype} 数组",
    ),
    "unequal-ends": ("there are {starts} starts, but {goals} goals", "起点有 {starts} 个，终点却有 {goals} 个"),
    "unequal-shapes": (
        "values of shape {given} do not fit cells of shape {shape}",
        "形状为 {given} 的值与形状为 {shape} 的格子不匹配",
    ),
    "bad-index": (
        "the index does not fit a grid of shape {shape}: {cause}",
        "索引不适用于形状为 {shape} 的网格：{cause}",
    ),
    "cells-or-rows": (
        "this index may be a list of cells, or of whole rows; for cells, write grid[tuple(np.transpose(cells))]",
        "这个索引可能是格子的列表，也可能是整行的列表；若是格子，请写 grid[tuple(np.transpose(cells))]",
    ),
    "not-a-mask": (
        "a mask of walls holds only 0 and 1, and this has {value}; compare first, as in image > 127",
        "墙的掩码只能含 0 和 1，而其中有 {value}；请先作比较，如 image > 127",
    ),
    "not-square": (
        "a graph's array has a row and a column for each node, and this has shape {shape}",
        "图的数组须是每个节点一行一列的方阵，而它的形状是 {shape}",
    ),
    "too-many-edges": ("a graph has at most {most:,} nodes, and as many edges", "图的节点数和边数都不能超过 {most:,}"),
    "added-up": (
        "entries that repeat an edge were added to its cost, as in SciPy: {count}",
        "重复给出同一条边的元素已按 SciPy 的惯例加到其代价上：共 {count} 个",
    ),
    "width-first": ("{cause} (sizes here are columns x rows)", "{cause}（此处尺寸为“列数x行数”）"),
    "two-arrays": (
        "two arrays may be two cells, or rows and columns; give a list of cells, as np.argwhere does",
        "两个数组既可能是两个格子，也可能是行号和列号；请给出格子的列表，如 np.argwhere 的结果",
    ),
    "no-goal": ("the list of goals is empty", "终点列表是空的"),
    "in-runs": ("named in each run, as in 'astar:manhattan'", "写在每个 run 中，如 'astar:manhattan'"),
    "other-family": ("this puzzle is for the functions of {module}", "这道题应交给 {module} 的函数"),
    "already-read": (
        "a Puzzle does not change, so give {name} where it is made",
        "Puzzle 创建后不能更改，请在创建时给出 {name}",
    ),
    "not-a-metric": ("'single' or 'multi'", " 'single' 或 'multi'"),
    "function": ("a function", "函数"),
    "not-zero": ("It is not 0 at the goal.", "它在目标状态上不为 0。"),
    "bad-option": ("{name} must be {wanted}, not {value}", "{name} 须为{wanted}，不能是 {value}"),
    "count": ("a whole number from {least} to {most}", " {least} 到 {most} 之间的整数"),
    "corners": ("four (x, y) pairs", "四对 (x, y)"),
    "seconds": ("a number of seconds above 0", "大于 0 的秒数"),
    "vouch": ("'admissible' or 'consistent'", " 'admissible' 或 'consistent'"),
    "no-node": ("there is no node {node}", "没有节点 {node}"),
    "not-children": (
        "under {node} there should be a dict of children and their costs, or a list of children",
        "{node} 之下应是子节点到代价的字典，或子节点的列表",
    ),
    "not-a-pair": ("{value} is not a (child, cost)", "{value} 不是 (子节点, 代价)"),
    "node-or-pair": (
        "a tuple among the children may be a node or a (child, cost); give each node's children as a dict",
        "子节点中的元组可能是节点，也可能是 (子节点, 代价)；请把各节点的子节点写成字典",
    ),
    "names-and-costs": (
        "the numbers among the children may be nodes or costs; give each node's children as a dict",
        "子节点中的数字可能是节点，也可能是代价；请把各节点的子节点写成字典",
    ),
    "may-be-table": (
        "this dict may hold a table's columns or rows; give a table as CSV text, or give every child a key",
        "这个字典可能是表格的各列或各行；表格请用 CSV 文本给出，否则请让每个子节点都有自己的键",
    ),
    "not-a-cost": (
        "the edge from {tail} to {head} costs {value}, but a cost must be a number of at least 0",
        "从 {tail} 到 {head} 的边代价为 {value}，但代价须是不小于 0 的数",
    ),
    "not-h": ("the h of {node} is {value}, but it must be a number", "{node} 的 h 是 {value}，但它须是数"),
    "zero-or-no-edge": (
        "a 0 here may be no edge, or an edge that costs nothing; give no_edge=0 or no_edge=math.inf",
        "这里的 0 可能表示没有边，也可能是代价为 0 的边；请用 no_edge=0 或 no_edge=math.inf 指明",
    ),
    "no-weight": (
        "edges that have no weight cost 1, as in NetworkX: {count}",
        "没有 weight 的边按 NetworkX 的惯例代价为 1：共 {count} 条",
    ),
    "no-function": ("a name here, since this search takes no function", "名称：这种搜索不接受函数"),
    "not-unit": (
        "unit_costs was promised, but a move costs {cost}",
        "已声明 unit_costs，但有一步的代价是 {cost}",
    ),
    "stopped": ("stopped by the limit on {limit}", "因达到限制（{limit}）而停止"),
    "solved": ("Solved in {length} moves.", "已解出，共 {length} 步。"),
    "line": ("The shortest line was found.", "已找到最短折线。"),
    "unfinished": ("The goal cannot be reached. This way ends closest to it.", "无法到达目标。这条路的终点离它最近。"),
    "cost": ("The cost is {cost:g}.", "代价为 {cost:g}。"),
    "optimal": ("That is proved best.", "已证明最优。"),
    "not-optimal": ("That is not proved best.", "未证明最优。"),
    "unsolvable": ("The goal cannot be reached.", "无法到达目标。"),
    "limit": ("Stopped by the limit on {limit}.", "因达到限制（{limit}）而停止。"),
    "work": (
        "Expanded {expanded:,}, generated {generated:,}.",
        "扩展 {expanded:,} 个节点，生成 {generated:,} 个。",
    ),
    "start": ("Start", "初始状态"),
    "goal": ("Goal", "目标状态"),
    "first-moves": ("The first {count} moves are drawn.", "只画出了前 {count} 步。"),
    "first-steps": ("The tree is drawn after {count} steps.", "画出的是前 {count} 步的搜索树。"),
    "columns": (
        "Run|Status|Cost|Proved best|Expanded|Generated|Branching b*",
        "算法|状态|代价|已证最优|扩展|生成|有效分支因子 b*",
    ),
    "sample-columns": (
        "Depth|Run|Success|Length|Expanded|Branching b*",
        "深度|算法|成功率|解的长度|扩展|有效分支因子 b*",
    ),
    "stuck": ("The search gave up, so there may still be a solution.", "搜索已放弃，但仍可能有解。"),
    "batch-alone": (
        "left out with a batch_heuristic, whose beam is batch_size wide",
        "留空（已给出 batch_heuristic，集束宽度即 batch_size）",
    ),
    "batch-shape": (
        "a batch heuristic must give one number for each of {count} boards, and gave shape {shape}",
        "批量启发函数须为 {count} 个棋盘各给出一个数，而它给出的形状是 {shape}",
    ),
    "not-a-place": (
        "the place of {node} is {value}, but it must be (x, y)",
        "{node} 的位置是 {value}，但它须是 (x, y)",
    ),
    "places-in-text": (
        "places are for a dict or a NetworkX graph; a text gives its own",
        "places 只用于字典或 NetworkX 的图；文本须自己写出位置",
    ),
    "whole-actions": ("whole numbers", "整数"),
    "render-mode": ("'rgb_array' or None", " 'rgb_array' 或 None"),
    "yes": ("yes", "是"),
    "no": ("no", "否"),
    "admissible": (
        "{name} never overestimates, on all {states:,} states.",
        "在全部 {states:,} 个状态上，{name} 都没有高估。",
    ),
    "overestimates": (
        "{name} overestimates on {count:,} of {states:,} states. This one is nearest the goal:",
        "{name} 在 {states:,} 个状态中的 {count:,} 个上高估。离目标最近的是：",
    ),
    "example": ("h = {h:g}, but the distance is {distance:g}", "h = {h:g}，而实际距离是 {distance:g}"),
    "consistent": ("It is consistent.", "它是一致的。"),
    "inconsistent": ("It is not consistent.", "它不是一致的。"),
    "drop": ("This move costs {cost:g}, and lowers h by more:", "这一步的代价是 {cost:g}，h 却下降得更多："),
    "search": ("Searching: {done:,} nodes", "搜索中：{done:,} 个节点"),
    "bound": (", at least {bound:g}", "，下界 {bound:g}"),
    "table": ("Building tables", "正在建表"),
    "wait": ("Waiting for tables", "正在等待建表"),
    "workers": ("Waiting for workers", "正在等待工作进程"),
    "no-workers": (
        "huarong is waiting, because the cluster has no workers. Their jobs may be queued, or may have ended.",
        "集群没有工作进程，huarong 正在等待。它们的作业可能仍在排队，也可能已经结束。",
    ),
    "positions": ("Positions: {done:,}", "已完成 {done:,} 个局面"),
}


def say(key: str, lang: str, **values: object) -> str:
    """A message in a language, with its values filled in."""
    english, chinese = WORDS[key]
    return (chinese if lang == "zh" else english).format(**values)
