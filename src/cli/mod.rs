/// Run.
pub fn run() -> std::process::ExitCode {
    let a: Vec<String> = std::env::args().collect();
    println!("{}", crate::corpus::prepare(a[1].as_ref(), a[2].as_ref(), &crate::corpus::Options{draws:6,seed:0}).unwrap());
    std::process::ExitCode::SUCCESS
}
