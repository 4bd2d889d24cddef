//! What people call the parts of a graph, in titles, headers and keys.

pub(super) const EDGES: &[&str] = &["edges", "links", "graph", "adjacency", "matrix", "边", "图", "邻接矩阵"];
pub(super) const NODES: &[&str] = &["nodes", "vertices", "节点", "顶点"];
pub(super) const ESTIMATES: &[&str] =
    &["h", "h(n)", "heuristic", "heuristics", "estimate", "启发值", "启发函数", "估价函数", "估计值"];
pub(super) const PLACES: &[&str] = &["at", "pos", "positions", "coordinates", "坐标", "位置"];
pub(super) const START: &[&str] = &["start", "from", "source", "start_state", "起点", "初始状态"];
pub(super) const GOAL: &[&str] =
    &["goal", "goals", "to", "target", "end", "goal_states", "终点", "目标", "目标状态"];
pub(super) const COST: &[&str] =
    &["cost", "weight", "distance", "length", "len", "label", "代价", "权重", "权值", "距离", "长度"];
