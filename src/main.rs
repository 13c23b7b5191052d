fn main() {
    #[cfg(target_arch = "wasm32")]
    threadgrid::ui::mount();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Threadgrid is a web page. Start it with `./dev serve`.");
}
