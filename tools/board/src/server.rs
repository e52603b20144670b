//! HTTP: the page's embedded files, and the socket that it talks through.

use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::Semaphore;

use crate::engines::Engines;
use crate::online::Lobby;
use crate::origin::Hosts;
use crate::{connection, limits};

macro_rules! embed {
    ($($path:literal),* $(,)?) => { &[$((concat!("/", $path), include_str!(concat!("../web/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "board.css",
    "layout.css",
    "themes/plain.css",
    "themes/neon.css",
    "themes/neon.svg",
    "themes/alien.css",
    "themes/alien.svg",
    "themes/crystal.css",
    "themes/crystal.svg",
    "themes/palace.css",
    "themes/palace.svg",
    "js/analysis.js",
    "js/board.js",
    "js/connection.js",
    "js/dom.js",
    "js/guide.js",
    "js/main.js",
    "js/moves.js",
    "js/online.js",
    "js/review.js",
    "js/share.js",
    "js/stage.js",
    "js/study.js",
    "js/tree.js",
];

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// What every connection sees.
pub struct Shared {
    hosts: Hosts,
    connections: Arc<Semaphore>,
    pub engines: Engines,
    pub lobby: Option<Lobby>,
}

impl Shared {
    pub fn new(hosts: Hosts, engines: Engines, lobby: Option<Lobby>) -> Arc<Shared> {
        Arc::new(Shared {
            hosts,
            connections: Arc::new(Semaphore::new(limits::CONNECTIONS)),
            engines,
            lobby,
        })
    }
}

pub fn serve(listener: std::net::TcpListener, shared: Arc<Shared>) -> Result<()> {
    let routes = Router::new().route("/socket", get(upgrade)).fallback(get(file));
    let app = routes.layer(from_fn_with_state(Arc::clone(&shared), guard)).with_state(shared);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        Ok(axum::serve(listener, app).await?)
    })
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    match shared.hosts.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
    }
}

async fn file(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let Some((path, contents)) = FILES.iter().find(|(path, _)| *path == wanted) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, *contents).into_response()
}

async fn upgrade(State(shared): State<Arc<Shared>>, socket: WebSocketUpgrade) -> Response {
    let Ok(permit) = Arc::clone(&shared.connections).try_acquire_owned() else {
        return (
            StatusCode::SERVICE_UNAVAILABLE,
            "The server has all the connections that it allows.",
        )
            .into_response();
    };
    let socket =
        socket.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    socket.read_buffer_size(4_096).on_upgrade(move |socket| async move {
        connection::serve(socket, shared).await;
        drop(permit);
    })
}
