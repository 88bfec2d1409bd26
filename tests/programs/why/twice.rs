// Locks a mutex twice.
static LOCK: std::sync::Mutex<u32> = std::sync::Mutex::new(1);

fn main() {
    let first = LOCK.lock().unwrap();
    let second = LOCK.lock().unwrap();
    println!("{} {}", first, second);
}
