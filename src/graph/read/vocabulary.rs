//! What people call the parts of a graph, in titles, headers and keys. Each name is in lower case with no spaces.

pub(super) const EDGES: &[&str] =
    &["edges", "links", "arcs", "graph", "adjacency", "matrix", "边", "图", "邻接矩阵"];
pub(super) const NODES: &[&str] = &["nodes", "vertices", "节点", "顶点"];
pub(super) const NODE: &[&str] =
    &["node", "name", "id", "city", "state", "vertex", "节点", "结点", "顶点", "城市"];
pub(super) const ESTIMATES: &[&str] =
    &["h", "hn", "hvalue", "heuristic", "heuristics", "estimate", "启发值", "启发函数", "估价函数", "估计值"];
pub(super) const PLACES: &[&str] = &["at", "pos", "positions", "coordinates", "坐标", "位置"];
pub(super) const ACTIONS: &[&str] = &["actions", "动作"];
pub(super) const START: &[&str] = &["start", "from", "source", "起点", "初始状态"];
pub(super) const GOAL: &[&str] =
    &["goal", "goals", "goalstates", "to", "target", "end", "终点", "目标", "目标状态"];

/// The two ends of an edge.
pub(super) const FROM: &[&str] = &[
    "from", "source", "start", "src", "origin", "tail", "u", "node1", "city1", "起点", "起始", "出发", "源",
    "从",
];
pub(super) const TO: &[&str] = &[
    "to",
    "target",
    "end",
    "goal",
    "dst",
    "dest",
    "destination",
    "head",
    "v",
    "node2",
    "city2",
    "终点",
    "目标",
    "到达",
    "目的地",
    "到",
];
pub(super) const COST: &[&str] = &[
    "cost", "weight", "distance", "dist", "length", "len", "value", "w", "km", "miles", "time", "minutes",
    "duration", "price", "fare", "代价", "权重", "权值", "距离", "长度", "里程", "路程", "时间", "费用",
    "耗时", "用时", "花费", "成本",
];

/// Whether a word is one of these, in any case.
pub(super) fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
