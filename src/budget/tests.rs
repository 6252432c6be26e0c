use super::*;

#[test]
fn another_thread_can_cancel_work_and_its_side_work() {
    let cancel = Cancel::default();
    let budget = Budget::default().cancelled_by(cancel.clone());
    let side = budget.with_time(Duration::from_secs(600));
    assert_eq!(budget.tick(WORK_PER_LOOK), Ok(()));
    std::thread::spawn(move || cancel.cancel()).join().unwrap();
    assert_eq!(budget.tick(WORK_PER_LOOK), Err(Exhausted::Cancelled));
    assert_eq!(side.tick(WORK_PER_LOOK), Err(Exhausted::Cancelled));
}

#[test]
fn a_deadline_is_seen_from_the_failing_tick_until_the_next_case() {
    let limit = Duration::from_nanos(1);
    let budget = Budget::new(Some(limit), None);
    let deadline = budget.deadline().unwrap();
    std::thread::sleep(Duration::from_millis(1));
    assert!(!deadline.is_seen());
    assert_eq!(budget.tick(WORK_PER_LOOK), Err(Exhausted::Time(limit)));
    assert!(deadline.is_seen());
    budget.restart();
    assert!(!deadline.is_seen());
}
