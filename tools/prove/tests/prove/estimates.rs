use crate::harness::*;

fn estimate(flags: &str) -> serde_json::Value {
    Scratch::new().ok(&format!("estimate --rules codingame --hash 1 {flags}"), Some(WON))
}

#[test]
fn a_proof_of_one_job_is_foreseen_exactly() {
    let nodes = Scratch::new().ok("run p --rules codingame --hash 1", Some(WON))["nodes"].clone();
    let estimate = estimate("--paths 2");
    for end in ["low", "high"] {
        let ratio = estimate["nodes"][end].as_f64().unwrap() / nodes.as_f64().unwrap();
        assert!((ratio - 1.0).abs() < 0.01 && estimate["jobs"][end] == 1.0, "{estimate}");
    }
}

#[test]
fn a_proof_of_many_jobs_is_foreseen_within_a_factor_of_three() {
    let run = "run p --rules codingame --hash 1 --job-nodes 20000 --threads 1";
    let nodes = Scratch::new().ok(run, Some(WON))["nodes"].as_f64().unwrap();
    let estimate = estimate("--job-nodes 20000 --paths 200");
    let [low, mean, high] =
        ["low", "mean", "high"].map(|it| estimate["nodes"][it].as_f64().unwrap());
    assert!(low < mean && mean < high && estimate["jobs"]["mean"].as_f64().unwrap() > 10.0);
    assert!((nodes / 3.0..nodes * 3.0).contains(&mean), "{nodes} {estimate}");
}

#[test]
fn the_wrong_value_is_refuted_on_many_paths() {
    let estimate = estimate("--value loss --paths 10");
    assert!(estimate["assumed"] == "loss" && estimate["refuted_paths"] == 10, "{estimate}");
}
