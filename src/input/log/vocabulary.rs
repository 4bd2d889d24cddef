//! What the words around a state say about it.

use rustc_hash::FxHashMap;

use crate::input::moves::take_direction;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// The words say that the state is expanded.
    Expanded,
    /// They say that it is taken from OPEN, or visited, which most programs mean the same by.
    Taken,
    /// It waits in OPEN, or is a child or a parent of another.
    Bystander,
    Path,
    Start,
    Goal,
    Unknown,
}

/// The beginnings of English words, and parts of Chinese sentences.
const STEMS: [(Role, &str); 6] = [
    (Role::Expanded, "expand expans reexpand 扩展 展开 拓展"),
    (
        Role::Taken,
        "visit explor pop dequeu take taking took select pick choos chose process remov travers order 访问 取出 弹出 选择 选中 遍历 顺序 出队",
    ),
    (
        Role::Bystander,
        "frontier fringe open queue stack heap child successor neighbo push add generat enqueu insert discover updat relax close skip prun parent via candidate 子节点 子结点 子状态 后继 邻 加入 生成 队列 跳过 父 入队 待",
    ),
    (
        Role::Path,
        "path solution route result answer moves actions plan directions 路径 路线 解法 解为 求解结果 答案 结果 走法 移动序列",
    ),
    (Role::Start, "start initial begin origin source input puzzle 初始 起点 起始 开始"),
    (Role::Goal, "goal target final destination 目标 终点 最终"),
];
/// These name the node that is taken, unless another word says more, as in `current frontier`.
const WEAK_STEMS: &str = "current 当前";
/// These say that the search has ended, so that what follows is its result.
const ENDINGS: &str = "found reached solved success 找到 成功 到达";
/// These say that a node was taken from OPEN and then dropped.
const SKIPS: &str = "skip stale already ignor discard 跳过 已访问 已扩展";
/// These do not tell one kind of line from another.
const FILLERS: [&str; 16] = [
    "and", "with", "then", "the", "is", "of", "st", "nd", "rd", "th", "none", "null", "步", "个", "次", "层",
];

/// Where the first of these stems stands in a label.
fn find_stem(label: &str, stems: &str) -> Option<usize> {
    let begins_word = |offset: usize| !label[..offset].ends_with(|last: char| last.is_ascii_alphabetic());
    let starts = label
        .char_indices()
        .filter(|&(offset, first)| !first.is_ascii() || first != ' ' && begins_word(offset));
    let has_stem = |&offset: &usize| {
        let rest = &label.as_bytes()[offset..];
        stems.as_bytes().split(|&byte| byte == b' ').any(|stem| stem[0] == rest[0] && rest.starts_with(stem))
    };
    starts.map(|(offset, _)| offset).find(has_stem)
}

/// The roles of the labels that have been seen, since a long log has few.
#[derive(Default)]
pub(super) struct Roles(FxHashMap<String, Role>);

impl Roles {
    pub fn of(&mut self, label: &str) -> Role {
        self.0
            .get(label)
            .copied()
            .unwrap_or_else(|| *self.0.entry(label.to_owned()).or_insert(role_of(label)))
    }
}

/// What a label in lower case says. Its first telling word decides, so `popped from the queue` is about the node taken.
pub(crate) fn role_of(label: &str) -> Role {
    let found = STEMS.iter().filter_map(|&(role, stems)| Some((find_stem(label, stems)?, role)));
    // `Goal path` and `final path` are about the path.
    let first = found.min_by_key(|&(offset, role)| (matches!(role, Role::Start | Role::Goal), offset));
    first.map(|(_, role)| role).or(find_stem(label, WEAK_STEMS).map(|_| Role::Taken)).unwrap_or(Role::Unknown)
}

pub(super) fn ends_search(label: &str) -> bool {
    role_of(label) == Role::Path || find_stem(label, ENDINGS).is_some()
}

pub(super) fn says_skipped(label: &str) -> bool {
    find_stem(label, SKIPS).is_some()
}

fn is_direction(word: &str) -> bool {
    let mut rest = word;
    take_direction(&mut rest).is_some_and(|_| rest.is_empty())
}

/// The words of a text that tell its kind, in lower case. The move that led to a state does not.
pub(super) fn label_of(text: &str) -> String {
    let words =
        text.split(|next: char| !next.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    Vec::from_iter(words.filter(|word| !FILLERS.contains(&word.as_str()) && !is_direction(word))).join(" ")
}
