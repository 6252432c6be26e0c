//! The playground's engine, as JavaScript sees it: JSON in, and JSON out.

#![cfg(target_family = "wasm")]

use js_sys::Function;
use puzzle_lang::playground::Playground;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Playground);

#[wasm_bindgen]
impl Engine {
    /// `on_progress` is given JSON during a long search.
    #[wasm_bindgen(constructor)]
    pub fn new(on_progress: Function) -> Self {
        std::panic::set_hook(Box::new(|panic| {
            wasm_bindgen::throw_val(JsError::new(&panic.to_string()).into())
        }));
        Self(Playground::new(move |progress| {
            // Progress that cannot be shown is no reason to stop.
            let _ = on_progress.call1(&JsValue::NULL, &progress.into());
        }))
    }

    pub fn reply(&mut self, request: &str) -> String {
        self.0.reply(request)
    }
}
