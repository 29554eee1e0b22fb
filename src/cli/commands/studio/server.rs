//! The studio's web server. It serves the editor's files, and runs the jobs that the editor posts.
//!
//! The reply to a job is a stream of JSON lines: `waiting` until it is the job's turn, then the
//! bounds so far, and at last the `result` or the `error`. If a line cannot be sent, the page has
//! closed the connection, and the job is stopped.

use std::net::{TcpListener, TcpStream};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use kgraph::front_end::studio;
use kgraph::{Progress, Spec};
use serde_json::{Value, json};

use super::assets;
use super::http::Connection;
use crate::cli::arguments::LimitArgs;

const MOST_CONNECTIONS: usize = 64;
/// This many jobs run at once, each with the whole memory limit. Further jobs wait for their turn.
const MOST_JOBS: usize = 4;
/// A job gets as much stack as a main thread has on Linux.
const JOB_STACK_BYTES: usize = 8 << 20;
/// How often a line is sent while a job waits or runs.
const HEARTBEAT: Duration = Duration::from_millis(50);

pub struct Server {
    /// The values of the `Host` header that mean this server.
    hosts: Vec<String>,
    /// The puzzle that the editor opens with.
    first: Spec,
    limits: LimitArgs,
    connections: AtomicUsize,
    jobs: AtomicUsize,
}

/// One of a limited number of slots, which an atomic counts. Dropping it frees the slot.
struct Slot<'a>(&'a AtomicUsize);

impl<'a> Slot<'a> {
    fn take(taken: &'a AtomicUsize, most: usize) -> Option<Self> {
        let update = |taken: usize| (taken < most).then_some(taken + 1);
        taken.fetch_update(Relaxed, Relaxed, update).ok().map(|_| Self(taken))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Server {
    pub fn new(port: u16, first: Spec, limits: LimitArgs) -> Self {
        // A browser leaves HTTP's default port out of the header.
        let suffix = if port == 80 { String::new() } else { format!(":{port}") };
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}{suffix}")).into();
        Self { hosts, first, limits, connections: AtomicUsize::new(0), jobs: AtomicUsize::new(0) }
    }

    pub fn serve(&self, listener: &TcpListener) {
        thread::scope(|scope| {
            for stream in listener.incoming().flatten() {
                let Some(slot) = Slot::take(&self.connections, MOST_CONNECTIONS) else {
                    continue;
                };
                // If a connection fails, or gets no thread, the server goes on with the others.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let _slot = slot;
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
            ("GET", "/start") => ("application/json", studio::start(&self.first).to_string()),
            ("GET", path) if let Some(file) = assets::find(path) => file,
            _ => return connection.refuse(("404 Not Found", "the studio has nothing there")),
        };
        connection.begin("200 OK", media_type)?;
        connection.send(text.as_bytes())
    }

    /// Runs the job in `body` on a thread of its own, and reports on it until it ends.
    fn work(&self, mut connection: Connection, body: &[u8]) -> io::Result<()> {
        connection.begin("200 OK", "application/x-ndjson")?;
        let mut send = |line: &Value| connection.send(format!("{line}\n").as_bytes());
        let _slot = loop {
            if let Some(slot) = Slot::take(&self.jobs, MOST_JOBS) {
                break slot;
            }
            thread::sleep(HEARTBEAT);
            send(&json!({"waiting": true}))?;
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
                .stack_size(JOB_STACK_BYTES)
                .spawn_scoped(scope, move || sender.send(studio::run(body, &limits)).ok())?;
            let last = loop {
                match receiver.recv_timeout(HEARTBEAT) {
                    Ok(reply) => break reply,
                    Err(RecvTimeoutError::Disconnected) => break studio::crashed(),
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
