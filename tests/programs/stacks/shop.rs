// Names in a module, for both of Rust's ways to mangle them.
mod shop {
    pub static mut STOCK: i32 = 0;

    pub struct Basket<T>(pub T);

    impl<T: Into<i32>> Basket<T> {
        #[inline(never)]
        pub fn pay(self) {
            buy(self.0.into())
        }
    }

    #[inline(never)]
    pub fn buy(count: i32) {
        let _ = std::os::unix::process::parent_id();
        unsafe { STOCK = -count }
    }
}

fn main() {
    shop::Basket(3u8).pay()
}
