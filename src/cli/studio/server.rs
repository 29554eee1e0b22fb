//! Takes connections, and keeps their work within limits.
//!
//! Work is answered in lines of JSON: its bounds so far, and at last its `result` or its `error`.
//! Once a line cannot be delivered the page has lost interest, and the work is stopped.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use kgraph::{Progress, Spec};
use serde_json::{Value, json};

use super::http::Connection;
use super::{assets, remedy, work};
use crate::cli::collection::COLLECTION;
use crate::cli::ending::Failure;
use crate::cli::limits::LimitArgs;

const MOST_CONNECTIONS: usize = 64;
/// Each has the memory limit to itself. Others wait for their turn.
const MOST_JOBS: usize = 4;
const HEARTBEAT: Duration = Duration::from_millis(50);

pub struct Server {
    hosts: Vec<String>,
    first: Spec,
    limits: LimitArgs,
    connections: AtomicUsize,
    jobs: AtomicUsize,
}

/// One of a limited number of places, given back on drop.
struct Place<'a>(&'a AtomicUsize);

impl<'a> Place<'a> {
    fn take(taken: &'a AtomicUsize, most: usize) -> Option<Self> {
        let update = |taken: usize| (taken < most).then_some(taken + 1);
        taken.fetch_update(Relaxed, Relaxed, update).ok().map(|_| Self(taken))
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Server {
    pub fn new(port: u16, first: Spec, limits: LimitArgs) -> Self {
        // A browser leaves the usual port out.
        let suffix = if port == 80 { String::new() } else { format!(":{port}") };
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}{suffix}")).into();
        Self { hosts, first, limits, connections: AtomicUsize::new(0), jobs: AtomicUsize::new(0) }
    }

    pub fn serve(&self, listener: &TcpListener) {
        thread::scope(|scope| {
            for stream in listener.incoming().flatten() {
                let Some(place) = Place::take(&self.connections, MOST_CONNECTIONS) else {
                    continue;
                };
                // A connection that fails, or gets no thread, concerns nobody else.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let _place = place;
                    self.answer(stream)
                });
            }
        });
    }

    fn answer(&self, stream: TcpStream) -> io::Result<()> {
        let mut connection = Connection::new(stream)?;
        let request = match connection.request(&self.hosts) {
            Ok(request) => request,
            Err(refusal) => return connection.refuse(refusal),
        };
        let (media_type, text) = match (&request.method[..], &request.path[..]) {
            ("POST", "/work") => return self.work(connection, &request.body),
            ("GET", "/start") => (
                "application/json",
                json!({"spec": self.first, "collection": COLLECTION}).to_string(),
            ),
            ("GET", path) if let Some(file) = assets::find(path) => file,
            _ => return connection.refuse(("404 Not Found", "the studio has nothing there")),
        };
        connection.begin("200 OK", media_type)?;
        connection.send(text.as_bytes())
    }

    fn work(&self, mut connection: Connection, body: &[u8]) -> io::Result<()> {
        connection.begin("200 OK", "application/x-ndjson")?;
        let mut send = |line: &Value| connection.send(format!("{line}\n").as_bytes());
        let _place = loop {
            if let Some(place) = Place::take(&self.jobs, MOST_JOBS) {
                break place;
            }
            thread::sleep(HEARTBEAT);
            send(&json!({}))?;
        };
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let progress = Arc::new(Mutex::new(Progress::default()));
        let limits = |longest: Duration| {
            let progress = progress.clone();
            let listener = move |now: &Progress| {
                progress.lock().unwrap_or_else(PoisonError::into_inner).clone_from(now);
            };
            self.limits
                .within(longest)
                .limits()
                .interrupt(is_cancelled.clone())
                .on_progress(listener)
        };
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, move || sender.send(work::run(body, &limits)).ok())?;
            let last = loop {
                match receiver.recv_timeout(HEARTBEAT) {
                    Ok(Ok(result)) => break json!({"result": result}),
                    Ok(Err(failure)) => break failure.to_json_with(remedy::with_control),
                    Err(RecvTimeoutError::Disconnected) => {
                        break Failure::new(
                            "the work failed",
                            "this is a fault in kgraph: please report it",
                        )
                        .to_json();
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
                let Progress { at_least, at_most, .. } =
                    *progress.lock().unwrap_or_else(PoisonError::into_inner);
                send(&json!({"atLeast": at_least, "atMost": at_most}))
                    .inspect_err(|_| is_cancelled.store(true, Relaxed))?;
            };
            send(&last)
        })
    }
}
