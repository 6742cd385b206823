use std::io::{self, BufRead};

fn main() {
    let mut lines = io::stdin().lock().lines().map(|line| {
        line.unwrap().split(' ').map(|t| t.parse().unwrap()).collect::<Vec<usize>>()
    });
    let board: Vec<_> = lines.by_ref().take(19).collect();
    let moves: Vec<_> = lines.skip(1).collect();
    for (r, row) in board.iter().enumerate() {
        for (c, stone) in row.iter().enumerate() {
            let named = |axis: usize, i| moves.iter().filter(|m| m[axis] == i + 1).count();
            print!("{} ", (stone + named(0, r) + named(1, c)) % 2);
        }
        print!("\r\n");
    }
}
