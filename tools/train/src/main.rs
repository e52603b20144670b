//! The `ninefold-train` program.

fn main() -> std::process::ExitCode {
    ninefold_train::run()
}
