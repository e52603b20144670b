//! HTTP: the page's embedded files, the socket that it talks through, and the reader of files.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use ninefold::unstable::listing::list_as_pgn;
use rust_embed::Embed;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::connection::{self, Services};
use crate::limits;
use crate::origin::Hosts;
use crate::visitors::Visitors;

#[derive(Embed)]
#[folder = "web"]
struct Page;

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// What every request sees.
struct Shared {
    hosts: Hosts,
    visitors: Arc<Visitors>,
    readers: Arc<Semaphore>,
    services: Arc<Services>,
}

pub fn serve(
    listener: std::net::TcpListener,
    hosts: Hosts,
    visitors: Arc<Visitors>,
    services: Services,
) -> Result<()> {
    let readers = Arc::new(Semaphore::new(limits::FILES_AT_ONCE));
    let shared = Arc::new(Shared { hosts, visitors, readers, services: Arc::new(services) });
    let routes = Router::new()
        .route("/socket", get(upgrade))
        .route("/read/{notation}", post(read))
        .fallback(get(file));
    let app = routes.layer(from_fn_with_state(Arc::clone(&shared), guard)).with_state(shared);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        Ok(axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>()).await?)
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
        Some("json") => "application/json",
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

async fn read(
    State(shared): State<Arc<Shared>>,
    Path(notation): Path<String>,
    body: Body,
) -> Response {
    let entries = async {
        let permit = Arc::clone(&shared.readers).try_acquire_owned().ok();
        let permit = permit.context("the server is reading other files; try again shortly")?;
        let upload = timeout(limits::SILENCE, to_bytes(body, limits::FILE_BYTES)).await.ok();
        let file = upload.context("the file took too long to arrive")?.ok();
        let file = file
            .with_context(|| format!("a file may have at most {} MiB", limits::FILE_BYTES >> 20))?;
        let work = move || {
            let _held = permit;
            anyhow::Ok(list_as_pgn(&file, notation.parse()?)?.to_string())
        };
        tokio::task::spawn_blocking(work).await?
    };
    match entries.await {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
    }
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Response {
    let admission = shared.visitors.admit(shared.visitors.identify(peer, &headers));
    let socket =
        socket.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    socket.read_buffer_size(4_096).on_upgrade(move |socket| async move {
        match &admission {
            Ok(place) => {
                connection::serve(socket, place.visitor, Arc::clone(&shared.services)).await
            }
            Err(refusal) => connection::refuse(socket, &refusal.to_string()).await,
        }
    })
}
