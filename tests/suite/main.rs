//! Tests of the product as its users meet it, in one program so that it is linked once.

mod docs;
mod gallery;
mod meaning;
