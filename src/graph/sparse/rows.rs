//! Edges in compressed sparse rows.

pub(super) struct Rows {
    /// Where each node's edges begin, and then where the last one's end.
    pub starts: Vec<u32>,
    pub heads: Vec<u32>,
    pub costs: Vec<f64>,
}

impl Rows {
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where each of a node's edges leads, and its cost.
    #[inline(always)]
    pub fn of(&self, node: u32) -> impl Iterator<Item = (u32, f64)> {
        let span = self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize;
        self.heads[span.clone()].iter().copied().zip(self.costs[span].iter().copied())
    }

    pub fn transposed(&self) -> Self {
        // Each node's entry is one further on while it is filled, and so ends up where the next one begins.
        let mut starts = vec![0u32; self.starts.len() + 1];
        self.heads.iter().for_each(|&head| starts[head as usize + 2] += 1);
        for node in 2..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut heads = vec![0; self.heads.len()];
        let mut costs = vec![0.0; self.costs.len()];
        for tail in 0..self.nodes() as u32 {
            for (head, cost) in self.of(tail) {
                let place = &mut starts[head as usize + 1];
                (heads[*place as usize], costs[*place as usize]) = (tail, cost);
                *place += 1;
            }
        }
        starts.pop();
        Self { starts, heads, costs }
    }
}
