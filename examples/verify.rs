//! Runs the page's GPU check natively, on a handful of launches.
//!
//!     cargo run --release --example verify --features native-gpu

use std::process::ExitCode;
use std::time::Instant;

use threadgrid::gpu::{self, GpuError};
use threadgrid::model::yielder::NoYield;
use threadgrid::model::{GroupId, Launch, xyz};

const LAUNCHES: [(&str, Launch); 6] = [
    ("1D", Launch::literal([256, 1, 1], [4096, 1, 1])),
    ("2D", Launch::literal([16, 16, 1], [64, 64, 1])),
    ("3D", Launch::literal([10, 8, 3], [5, 3, 2])),
    ("1,024-thread groups", Launch::literal([32, 32, 1], [60, 34, 1])),
    ("8K frame", Launch::literal([16, 16, 1], [480, 270, 1])),
    ("sampled", Launch::literal([8, 8, 8], [64, 64, 64])),
];

async fn run(name: &str, launch: Launch) -> Result<bool, GpuError> {
    let group = GroupId(xyz(1, 0, 0));
    let started = Instant::now();
    let report = gpu::verify(launch, group, &NoYield).await?;
    println!(
        "{name} on {}: {} of {} threads compared, {} differ, {} strays, {:.2?}",
        report.adapter.name,
        report.compared,
        launch.extent().total(),
        report.differing,
        report.strays,
        started.elapsed(),
    );
    let order = gpu::order(launch).await?;
    println!("  {} of {} groups ran out of turn", order.out_of_turn, order.groups());
    match gpu::waves(launch, group).await {
        Ok(waves) => println!(
            "  {} waves of {} lanes, {} empty",
            waves.count,
            waves.lanes,
            waves.empty_lanes()
        ),
        Err(error) => println!("  waves not measured: {error:?}"),
    }
    Ok(report.is_match())
}

fn main() -> ExitCode {
    let mut exit = ExitCode::SUCCESS;
    for (name, launch) in LAUNCHES {
        let outcome = pollster::block_on(run(name, launch));
        if outcome != Ok(true) {
            eprintln!("{name} failed: {outcome:?}");
            exit = ExitCode::FAILURE;
        }
    }
    exit
}
