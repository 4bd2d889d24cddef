//! The cheapest way to give each row of a square table a column of its own, and how close the rivals come.

/// For each row its column, by the Hungarian method. Columns beyond the number of rows are ignored.
pub(super) fn cheapest(costs: &[Vec<f32>]) -> Vec<usize> {
    let count = costs.len();
    let mut row_potential = vec![0.0; count];
    let mut column_potential = vec![0.0; count];
    let mut column_of: Vec<Option<usize>> = vec![None; count];
    let mut row_of: Vec<Option<usize>> = vec![None; count];
    for new_row in 0..count {
        // Dijkstra's search for the nearest free column, over costs that the potentials keep from being negative.
        let mut distance = vec![f32::INFINITY; count];
        let mut reached_from = vec![new_row; count];
        let mut is_closed = vec![false; count];
        let (mut row, mut so_far) = (new_row, 0.0);
        let free = loop {
            for column in (0..count).filter(|&column| !is_closed[column]) {
                let through = so_far + costs[row][column] - row_potential[row] - column_potential[column];
                if through < distance[column] {
                    (distance[column], reached_from[column]) = (through, row);
                }
            }
            let open = (0..count).filter(|&column| !is_closed[column]);
            let nearest = open.min_by(|&first, &second| distance[first].total_cmp(&distance[second]));
            let nearest = nearest.expect("there are as many columns as rows");
            is_closed[nearest] = true;
            so_far = distance[nearest];
            match row_of[nearest] {
                Some(owner) => row = owner,
                None => break nearest,
            }
        };
        row_potential[new_row] += so_far;
        for column in (0..count).filter(|&column| is_closed[column]) {
            column_potential[column] -= so_far - distance[column];
            if let Some(owner) = row_of[column] {
                row_potential[owner] += so_far - distance[column];
            }
        }
        let mut next = Some(free);
        while let Some(column) = next {
            row_of[column] = Some(reached_from[column]);
            next = column_of[reached_from[column]].replace(column);
        }
    }
    column_of.into_iter().flatten().collect()
}

/// For each row, how much dearer the cheapest assignment is that gives it another column.
///
/// Such an assignment passes columns round a cycle of rows, so this is the Floyd-Warshall search for short cycles.
pub(super) fn margins(costs: &[Vec<f32>], columns: &[usize]) -> Vec<f32> {
    let count = costs.len();
    let extra = |row: usize, other: usize| match row == other {
        true => f32::INFINITY,
        false => costs[row][columns[other]] - costs[row][columns[row]],
    };
    let mut paths = Vec::from_iter((0..count * count).map(|pair| extra(pair / count, pair % count)));
    for middle in 0..count {
        for from in (0..count).filter(|&from| from != middle) {
            for to in (0..count).filter(|&to| to != middle) {
                let through = paths[from * count + middle] + paths[middle * count + to];
                paths[from * count + to] = paths[from * count + to].min(through);
            }
        }
    }
    (0..count).map(|row| paths[row * count + row]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const COUNT: usize = 5;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn the_assignment_and_its_margins_are_those_of_trying_every_one(
            table in prop::array::uniform5(prop::array::uniform5(0_u8..10))
        ) {
            let costs = Vec::from_iter(table.map(|row| Vec::from(row.map(f32::from))));
            let total = |columns: &[usize]| (0..COUNT).map(|row| costs[row][columns[row]]).sum::<f32>();
            let digits = |code: usize| Vec::from_iter((0..COUNT as u32).map(|place| code / COUNT.pow(place) % COUNT));
            let is_whole = |columns: &Vec<usize>| (0..COUNT).all(|column| columns.contains(&column));
            let all = Vec::from_iter((0..COUNT.pow(COUNT as u32)).map(digits).filter(is_whole));

            let best = cheapest(&costs);
            prop_assert!(is_whole(&best) && all.iter().all(|other| total(other) >= total(&best)));
            for (row, margin) in margins(&costs, &best).into_iter().enumerate() {
                let rivals = all.iter().filter(|other| other[row] != best[row]);
                prop_assert_eq!(margin, rivals.map(|other| total(other)).fold(f32::INFINITY, f32::min) - total(&best));
            }
        }
    }
}
