//! Driving headless Chromium through its DevTools protocol.

use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use base64::Engine;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

use crate::client::open_socket;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-port=0";

pub struct Browser {
    child: Child,
    socket: WebSocket<TcpStream>,
    session: Value,
    last_id: u64,
    _profile: TempDir,
}

/// The time-out only turns a hang into a failure.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Browser {
    /// `CHROMIUM` may name the program.
    pub fn open(url: &str) -> Browser {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        command
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium will not start its sandbox as root.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        let child = command
            .arg("about:blank")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("Chromium starts");
        let socket = eventually("Chromium", || {
            let address =
                std::fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            let (port, path) = address.split_once('\n')?;
            Some(open_socket(port.parse().ok()?, path.trim()))
        });
        let mut browser =
            Browser { child, socket, session: Value::Null, last_id: 0, _profile: profile };
        let target =
            browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        browser.call("Runtime.enable", json!({}));
        browser.resize(1280, 860);
        browser.call("Page.navigate", json!({ "url": url }));
        browser.wait_for("document.getElementById('status').textContent");
        browser
    }

    /// An exception that the page does not catch fails the test.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let mut message: Value =
                serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            if message["id"] == self.last_id {
                return message["result"].take();
            }
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }))["result"]["value"].take()
    }

    /// The script's value, once it is truthy.
    pub fn wait_for(&mut self, script: &str) -> Value {
        eventually(script, || {
            Some(self.eval(&format!("({script}) || null"))).filter(|value| !value.is_null())
        })
    }

    pub fn wait_for_text(&mut self, selector: &str, text: &str) {
        self.wait_for(&format!(
            "document.querySelector({selector:?}).textContent.includes({text:?})"
        ));
    }

    /// Clicks with the mouse, once the element is there to be clicked.
    ///
    /// A message may move the element between the aim and the click. Such a click is swallowed,
    /// and made again.
    pub fn click(&mut self, selector: &str) {
        let find = format!("document.querySelector({selector:?})");
        eventually(selector, || {
            let point = self.wait_for(&format!(
                "(e => e?.checkVisibility() && !e.disabled && (e.scrollIntoView({{block: 'nearest'}}), \
                 (r => [r.x + r.width / 2, r.y + r.height / 2])(e.getBoundingClientRect())))({find})"
            ));
            self.eval(&format!(
                "window.hit = false; window.aim = new AbortController(); addEventListener('click', e => {{ \
                 const r = {find}?.getBoundingClientRect(); \
                 hit = !!r && e.x >= r.left - 1 && e.x <= r.right && e.y >= r.top - 1 && e.y <= r.bottom; \
                 hit = hit && (e.target.closest({selector:?}) != null || e.target.closest('svg') != null); \
                 if (!hit) e.stopPropagation(); }}, {{capture: true, signal: aim.signal}})"
            ));
            for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
                self.call("Input.dispatchMouseEvent", json!({ "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1 }));
            }
            (self.eval("aim.abort(), hit") == true).then_some(())
        });
    }

    pub fn press(&mut self, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": text }));
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "key": key }));
    }

    pub fn fill(&mut self, id: &str, value: &str) {
        self.eval(&format!("(e => {{ e.value = {value:?}; e.dispatchEvent(new Event('change')); }})(document.getElementById({id:?}))"));
    }

    pub fn reload(&mut self) {
        self.eval("window.isOld = true; location.reload()");
        self.wait_for("!window.isOld && document.getElementById('status').textContent");
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.call(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false }),
        );
    }

    /// Saves a picture in the folder that `SCREENSHOTS` names, if it names one.
    pub fn screenshot(&mut self, name: &str) {
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            self.wait_for("document.getAnimations().length == 0");
            std::thread::sleep(Duration::from_millis(200));
            let encoded = self.call("Page.captureScreenshot", json!({}))["data"].take();
            let png = base64::prelude::BASE64_STANDARD.decode(encoded.as_str().unwrap()).unwrap();
            std::fs::write(std::path::Path::new(&folder).join(format!("{name}.png")), png).unwrap();
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
