// Passes a part of a string, and an enum with data before a number.
#[inline(never)]
fn greet(name: &str, count: Option<u32>, last: i32) {
    println!("{} {:?} {}", name, count, last);
}

fn main() {
    greet(&"hello world"[..5], Some(9), -7);
}
