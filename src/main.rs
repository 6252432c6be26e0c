fn main() -> std::process::ExitCode {
    puzzle_lang::run_command_line()
}
