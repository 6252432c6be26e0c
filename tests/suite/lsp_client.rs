//! An editor's side of the protocol, on a real `puzzle lsp`. The benchmark `editor` uses it too.

use std::collections::VecDeque;
use std::io::BufReader;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    server: Child,
    messages: Receiver<Message>,
    /// Diagnostics that came while a response was awaited.
    published: VecDeque<Value>,
    requests: i32,
}

impl Editor {
    /// Also gives the server's capabilities.
    pub fn start() -> (Self, Value) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
        command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(message);
            }
        });
        let mut editor = Self {
            server,
            messages,
            published: VecDeque::new(),
            requests: 0,
        };
        let started = editor.request("initialize", json!({ "capabilities": {} }));
        editor.notify("initialized", json!({}));
        (editor, started.unwrap()["capabilities"].take())
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters).into());
    }

    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.into(), parameters).into());
        loop {
            if let Message::Response(response) = self.receive() {
                assert_eq!(response.id, self.requests.into());
                return response.response_result;
            }
        }
    }

    /// Gives the first diagnostics of the file.
    pub fn open(&mut self, uri: &str, text: &str) -> Value {
        let file = json!({ "uri": uri, "languageId": "puzzle", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": file }));
        self.diagnostics(uri, 0)
    }

    /// Gives the first diagnostics of the new version.
    pub fn change(&mut self, uri: &str, version: i32, changes: Value) -> Value {
        let file = json!({ "uri": uri, "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": file, "contentChanges": changes }),
        );
        self.diagnostics(uri, version)
    }

    /// The next that are published for this version.
    pub fn diagnostics(&mut self, uri: &str, version: i32) -> Value {
        loop {
            match self.published.pop_front() {
                Some(mut it) if it["uri"] == uri && it["version"] == version => {
                    return it["diagnostics"].take();
                }
                Some(_) => {}
                None => drop(self.receive()),
            }
        }
    }

    /// Gives the exit status.
    pub fn finish(mut self) -> Option<i32> {
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(PATIENCE).unwrap();
        if let Message::Notification(notification) = &message {
            self.published.push_back(notification.params.clone());
        }
        message
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
