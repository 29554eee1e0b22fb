//! As much of HTTP as the studio needs: one request and its reply on each connection.
//!
//! `httparse` reads the head. The rest is here because `tiny_http` puts no cap on a head's size or
//! on the time that it uses, and allocates as much as a request says that its body has.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 1 << 20;
/// How long a whole request may take to arrive. A write of the reply may block for as long.
const PATIENCE: Duration = Duration::from_secs(5);

const HEADERS: &str = "Cache-Control: no-store\r\n\
    Connection: close\r\n\
    Content-Security-Policy: default-src 'self'; img-src 'self' data:; frame-ancestors 'none'\r\n\
    X-Content-Type-Options: nosniff\r\n";

/// Why a request is refused: HTTP's status, and a sentence for people.
pub type Refusal = (&'static str, &'static str);

const MALFORMED: Refusal = ("400 Bad Request", "the request is malformed");

pub struct Request {
    pub method: String,
    pub path: String,
    pub body: Vec<u8>,
}

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Self { stream, deadline: Instant::now() + PATIENCE })
    }

    /// Adds what has arrived to `bytes`.
    fn receive(&mut self, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut chunk = [0; 1 << 14];
        // Setting a timeout of zero fails, so a deadline that has passed is a timeout too.
        let left = self.deadline.saturating_duration_since(Instant::now());
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(0) => Err(MALFORMED),
            Ok(length) => {
                bytes.extend_from_slice(&chunk[..length]);
                Ok(())
            }
            Err(_) => Err(("408 Request Timeout", "the request took too long to arrive")),
        }
    }

    /// Reads a request that is addressed to one of `hosts`, and comes from no other site.
    pub fn request(&mut self, hosts: &[String]) -> Result<Request, Refusal> {
        let mut bytes = Vec::new();
        loop {
            self.receive(&mut bytes)?;
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            let parsed = head.parse(&bytes[..bytes.len().min(MAX_HEAD_BYTES)]);
            let httparse::Status::Complete(end) = parsed.map_err(|_| MALFORMED)? else {
                if bytes.len() >= MAX_HEAD_BYTES {
                    return Err(("431 Request Header Fields Too Large", "the head is over 16 KiB"));
                }
                continue;
            };
            let length = body_length(&head, hosts)?;
            let path = head.path.and_then(|path| path.split('?').next()).unwrap_or_default();
            let mut request = Request {
                method: head.method.unwrap_or_default().into(),
                path: path.into(),
                body: bytes[end..].into(),
            };
            while request.body.len() < length {
                self.receive(&mut request.body)?;
            }
            request.body.truncate(length);
            return Ok(request);
        }
    }

    /// Begins a reply whose body ends with the connection.
    pub fn begin(&mut self, status: &str, media_type: &str) -> io::Result<()> {
        self.send(
            format!("HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\n{HEADERS}\r\n").as_bytes(),
        )
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    pub fn refuse(mut self, (status, message): Refusal) -> io::Result<()> {
        self.begin(status, "application/json")?;
        self.send(
            serde_json::json!({"error": {"message": message, "problems": []}})
                .to_string()
                .as_bytes(),
        )?;
        self.stream.shutdown(Shutdown::Write)?;
        // Closing on unread input would reset the connection, and lose the reply.
        while self.receive(&mut Vec::new()).is_ok() {}
        Ok(())
    }
}

/// Checks the headers, and returns the length of the body. `Host` and `Origin` must be the studio's
/// own, so that no other site can use it through the user's browser.
fn body_length(head: &httparse::Request<'_, '_>, hosts: &[String]) -> Result<usize, Refusal> {
    let values = |name: &'static str| {
        let named =
            head.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).to_ascii_lowercase())
    };
    let is_own = |host: &str| hosts.iter().any(|own| own == host);
    if values("host").count() != 1 || !values("host").all(|host| is_own(&host)) {
        return Err(("403 Forbidden", "the studio answers only at its own address"));
    }
    if !values("origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_own)) {
        return Err(("403 Forbidden", "the studio answers only its own page"));
    }
    if values("transfer-encoding").count() > 0 || values("content-length").count() > 1 {
        return Err(("411 Length Required", "a request must give its length, once"));
    }
    match values("content-length").next().map_or(Ok(0), |length| length.trim().parse()) {
        Ok(length) if length <= MAX_BODY_BYTES => Ok(length),
        Ok(_) => Err(("413 Content Too Large", "the request is over 1 MiB")),
        Err(_) => Err(MALFORMED),
    }
}
