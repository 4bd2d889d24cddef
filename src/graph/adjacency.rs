//! The edges that leave each node, side by side in one array.

pub(crate) type NodeId = u32;

/// A directed half of an edge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub node: NodeId,
    /// Its cost, in the graph's units.
    pub units: f64,
}

pub(super) struct Adjacency {
    /// Where each node's links begin, and then where the last one's end.
    starts: Vec<usize>,
    links: Vec<Link>,
    /// Whether parallel edges of different costs were merged.
    pub had_parallels: bool,
}

impl Adjacency {
    /// Keeps each node's links in the order given. Parallel links are merged into the first, with the least of their
    /// costs.
    pub fn new(nodes: usize, links: impl Iterator<Item = (NodeId, Link)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 1];
        for (from, _) in links.clone() {
            starts[from as usize + 1] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut next = starts.clone();
        let mut sorted = vec![Link::default(); starts[nodes]];
        for (from, link) in links {
            sorted[next[from as usize]] = link;
            next[from as usize] += 1;
        }
        let mut adjacency = Self { starts, links: sorted, had_parallels: false };
        adjacency.merge_parallels();
        adjacency
    }

    fn merge_parallels(&mut self) {
        let nodes = self.starts.len() - 1;
        // Where the latest link to each node was kept.
        let mut kept_at = vec![usize::MAX; nodes];
        let mut kept = 0;
        for node in 0..nodes {
            let written = self.starts[node]..self.starts[node + 1];
            self.starts[node] = kept;
            for index in written {
                let link = self.links[index];
                let place = &mut kept_at[link.node as usize];
                if (self.starts[node]..kept).contains(place) {
                    let first = &mut self.links[*place];
                    self.had_parallels |= first.units != link.units;
                    first.units = first.units.min(link.units);
                } else {
                    *place = kept;
                    self.links[kept] = link;
                    kept += 1;
                }
            }
        }
        self.starts[nodes] = kept;
        self.links.truncate(kept);
    }

    pub fn of(&self, node: NodeId) -> &[Link] {
        &self.links[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    /// Every link, with the node that it leaves.
    pub fn all(&self) -> impl Iterator<Item = (NodeId, Link)> + Clone {
        let nodes = 0..self.starts.len() as NodeId - 1;
        nodes.flat_map(|node| self.of(node).iter().map(move |&link| (node, link)))
    }

    pub fn reversed(&self) -> Self {
        let links = self.all().map(|(from, link)| (link.node, Link { node: from, ..link }));
        Self::new(self.starts.len() - 1, links)
    }
}
