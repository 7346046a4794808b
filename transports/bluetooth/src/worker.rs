//! The thread on which all Bluetooth work runs.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::runtime::{Builder, Handle};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::error::BluetoothError;

/// The longest that a caller waits for listening or scanning to start.
const SET_UP: Duration = Duration::from_secs(10);
/// The longest that dropping waits for tasks to send their last frames and disconnect.
const WIND_DOWN: Duration = Duration::from_secs(5);

pub(crate) struct Worker {
    runtime: Handle,
    /// Each task holds a copy, so the thread knows when the last has finished.
    busy: mpsc::Sender<()>,
    // Fields drop in order: the thread is told to stop before it is waited for.
    _running: oneshot::Sender<()>,
    _thread: Joined,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Worker {
    pub(crate) fn start() -> Result<Worker, BluetoothError> {
        let failed = |error: std::io::Error| BluetoothError::Other(error.to_string());
        let runtime = Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let handle = runtime.handle().clone();
        let (busy, mut idle) = mpsc::channel(1);
        let (_running, stopped) = oneshot::channel();
        let run = move || {
            runtime.block_on(async {
                let _ = stopped.await;
                let _ = timeout(WIND_DOWN, idle.recv()).await;
            });
            // A connection to a bus that hangs must not hold up the program's exit.
            runtime.shutdown_timeout(Duration::from_millis(100));
        };
        let thread = thread::Builder::new().name("bluetooth".into()).spawn(run).map_err(failed)?;
        Ok(Worker { runtime: handle, busy, _running, _thread: Joined(Some(thread)) })
    }

    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let busy = self.busy.clone();
        self.runtime.spawn(async move {
            task.await;
            drop(busy);
        });
    }

    /// Blocks until `work` is done. The wait is a plain one, as the caller may be in a runtime.
    pub(crate) fn wait_for<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, BluetoothError>> + Send + 'static,
    ) -> Result<T, BluetoothError> {
        let (done, result) = std::sync::mpsc::sync_channel(1);
        self.spawn(async move {
            let _ = done.send(within(SET_UP, work).await);
        });
        result.recv_timeout(SET_UP + Duration::from_secs(1)).unwrap_or(Err(BluetoothError::Stuck))
    }
}

/// Gives up on `work` after `limit`. The libraries' own limits are 30 seconds and more.
pub(crate) async fn within<T, E: Into<BluetoothError>>(
    limit: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, BluetoothError> {
    timeout(limit, work).await.map_err(|_| BluetoothError::Stuck)?.map_err(Into::into)
}
