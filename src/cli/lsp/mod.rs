//! `puzzle lsp`: the Language Server Protocol around `ide`. Nothing else knows the protocol.

mod convert;
mod file;
mod requests;
mod semantic;

use std::collections::HashMap;
use std::sync::Arc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::*;
use serde_json::{Value, json};

use super::console;
use super::status::{Done, Status};
use crate::ide::{self, Lines};
use file::{Client, OpenFile};

/// Serve an editor, by the Language Server Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this itself. docs/editors.md says how to set one up.

Example of the command to give it:
  puzzle lsp --stdio")]
pub struct Lsp {
    /// Changes nothing, since there is no other way to connect; some editors pass it
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub fn execute(self) -> Done {
        let (connection, threads) = Connection::stdio();
        let was_shut_down = serve(&connection);
        drop(connection);
        let failure = match was_shut_down {
            // The reader may still be waiting for a message, so it is not joined.
            Err(error) => error.to_string(),
            Ok(was_shut_down) => match threads.join() {
                Err(error) => error.to_string(),
                Ok(()) if was_shut_down => return Ok(()),
                // The protocol asks for status 1.
                Ok(()) => return Err(Status::Mismatch),
            },
        };
        let message = format!("cannot talk to the editor: {failure}");
        Err(console::refuse(crate::diagnostic::Diagnostic::error(
            message,
        )))
    }
}

/// Whether the editor asked for a shutdown before it left.
fn serve(connection: &Connection) -> Result<bool, lsp_server::ProtocolError> {
    let (id, parameters) = connection.initialize_start()?;
    let info = json!({ "name": "puzzle", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(
        id,
        json!({ "capabilities": capabilities(), "serverInfo": info }),
    )?;
    let sender = connection.sender.clone();
    let refreshes = parameters.pointer("/capabilities/workspace/inlayHint/refreshSupport");
    let client = Client::new(
        move |message| drop(sender.send(message)),
        refreshes == Some(&Value::Bool(true)),
    );
    let mut server = Server {
        client: Arc::new(client),
        files: HashMap::new(),
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => server.answer(request),
            Message::Notification(notification) => drop(server.hear(notification)),
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

fn capabilities() -> ServerCapabilities {
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![".".into()]),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(semantic::options().into()),
        ..Default::default()
    }
}

struct Server {
    client: Arc<Client>,
    /// By URI.
    files: HashMap<String, Arc<OpenFile>>,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.files.values().for_each(|file| file.cancel());
    }
}

impl Server {
    fn answer(&self, Request { id, method, params }: Request) {
        let uri = params.pointer("/textDocument/uri").and_then(Value::as_str);
        let file = uri.and_then(|uri| self.files.get(uri));
        let response = match (requests::handler(&method), file) {
            (_, Some(file)) if method == request::InlayHintRequest::METHOD => {
                return file.answer_with_hints(id);
            }
            (Some(handler), Some(file)) => match handler(file, params) {
                Ok(result) => Response::new_ok(id, result),
                Err((code, message)) => Response::new_err(id, code as i32, message),
            },
            (None, _) if method != request::InlayHintRequest::METHOD => Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("no method {method}"),
            ),
            _ => Response::new_ok(id, Value::Null),
        };
        self.client.send(response);
    }

    /// A notification cannot be answered, so a faulty one is only dropped.
    fn hear(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            notification::DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams {
                    text_document: file,
                } = serde_json::from_value(params)?;
                self.open(file.uri, file.version, file.text);
            }
            notification::DidChangeTextDocument::METHOD => {
                self.change(serde_json::from_value(params)?)
            }
            notification::DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams {
                    text_document: file,
                } = serde_json::from_value(params)?;
                self.close(&file.uri);
                self.client
                    .publish(PublishDiagnosticsParams::new(file.uri, Vec::new(), None));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, uri: Uri, version: i32, text: String) {
        self.close(&uri);
        let key = uri.as_str().to_owned();
        self.files
            .insert(key, OpenFile::open(&self.client, uri, version, text));
    }

    fn close(&mut self, uri: &Uri) -> Option<Arc<OpenFile>> {
        self.files
            .remove(uri.as_str())
            .inspect(|file| file.cancel())
    }

    fn change(&mut self, changes: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = changes.text_document;
        let Some(old) = self.close(&uri) else {
            return;
        };
        let mut text = old.document.text().to_owned();
        for change in changes.content_changes {
            text = match change.range {
                None => change.text,
                Some(range) => {
                    let span = convert::span(&Lines::new(&text), range);
                    ide::apply(
                        &text,
                        &[ide::Edit {
                            span,
                            text: change.text,
                        }],
                    )
                }
            };
        }
        self.open(uri, version, text);
    }
}
