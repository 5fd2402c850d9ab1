//! An adapter for sqrt_fp2, at any p = 3 mod 4 below 2^64. It skips larger primes.
//!
//!     rustc -O -o adapter examples/adapter.rs
//!     isogeny-tools crosscheck sqrt_fp2 -- ./adapter

use std::io;

struct Field {
    p: u128,
}

impl Field {
    fn mul(&self, a: u128, b: u128) -> u128 {
        a * b % self.p
    }

    fn neg(&self, a: u128) -> u128 {
        (self.p - a) % self.p
    }

    fn pow(&self, a: u128, n: u128) -> u128 {
        (0..64).rev().fold(1, |r, bit| self.mul(self.mul(r, r), if n >> bit & 1 == 1 { a } else { 1 }))
    }

    fn sqrt(&self, a: u128) -> Option<u128> {
        Some(self.pow(a, (self.p + 1) / 4)).filter(|&r| self.mul(r, r) == a)
    }

    /// A root x + yi of a + bi has x^2 = (a + s)/2 or (a - s)/2, where s^2 is the norm.
    fn sqrt_fp2(&self, a: u128, b: u128) -> Option<(u128, u128)> {
        let s = self.sqrt((self.mul(a, a) + self.mul(b, b)) % self.p)?;
        let half = |s: u128| self.mul((a + s) % self.p, (self.p + 1) / 2);
        let x = self.sqrt(half(s)).or(self.sqrt(half(self.neg(s))))?;
        if b == 0 && x == 0 {
            return self.sqrt(self.neg(a)).map(|y| (0, y));
        }
        Some((x, self.mul(b, self.pow(2 * x % self.p, self.p - 2))))
    }
}

/// The numbers that follow a key, up to the first that is too large.
fn numbers_after(line: &str, key: &str) -> Vec<u128> {
    let rest = line.split_once(key).map_or("", |(_, rest)| rest);
    let strings = rest.split('"').skip(1).step_by(2);
    strings.map_while(|hex| u64::from_str_radix(hex, 16).ok()).map(u128::from).collect()
}

fn answer(line: &str) -> String {
    let (prime, x) = (numbers_after(line, "\"p\":"), numbers_after(line, "\"x\":"));
    let (true, &[p], &[a, b]) = (line.contains("\"sqrt_fp2\""), &prime[..], &x[..]) else {
        return "\"skip\":true".into();
    };
    let width = (135 - p.leading_zeros() as usize) / 8 * 2;
    match (Field { p }).sqrt_fp2(a % p, b % p) {
        Some((x, y)) => format!("\"output\":{{\"root\":[\"{x:0width$x}\",\"{y:0width$x}\"]}}"),
        None => "\"output\":{\"root\":null}".into(),
    }
}

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let line = line?;
        let id = line.split([':', ',']).nth(1).unwrap_or("0");
        println!("{{\"id\":{id},{}}}", answer(&line)); // standard output flushes at each line
    }
    Ok(())
}
