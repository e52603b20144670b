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
use rust_embed::Embed;
use tokio::sync::Semaphore;

use crate::connection::{self, Services};
use crate::limits;
use crate::origin::Hosts;

#[derive(Embed)]
#[folder = "web"]
struct Page;

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// What every request sees.
struct Shared {
    hosts: Hosts,
    connections: Arc<Semaphore>,
    services: Arc<Services>,
}

pub fn serve(listener: std::net::TcpListener, hosts: Hosts, services: Services) -> Result<()> {
    let connections = Arc::new(Semaphore::new(limits::CONNECTIONS));
    let shared = Arc::new(Shared { hosts, connections, services: Arc::new(services) });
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
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(file) = Page::get(path) else {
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
    (headers, file.data).into_response()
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
        connection::serve(socket, Arc::clone(&shared.services)).await;
        drop(permit);
    })
}
