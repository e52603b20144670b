//! Sharing numbered jobs among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// What `work` makes of each number below `count`, in order. Each of `states` gets a thread.
pub fn in_parallel<State: Send, T: Send>(
    states: &mut [State],
    count: usize,
    work: impl Fn(&mut State, usize) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let share = |state: &mut State| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        Vec::from_iter(numbers.take_while(|&it| it < count).map(|it| (it, work(state, it))))
    };
    let mut done = thread::scope(|scope| {
        let threads = Vec::from_iter(states.iter_mut().map(|state| scope.spawn(|| share(state))));
        Vec::from_iter(threads.into_iter().flat_map(|it| it.join().expect("no thread panics")))
    });
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().map(|(_, result)| result).collect()
}
