//! A pairing can keep a joiner from its host, and the message's advice cures that.

use bluer::agent::Agent;

use crate::common::{self, HOST, JOINER, closed, connected, end};

async fn pair(host: &str) -> bluer::Result<()> {
    let session = bluer::Session::new().await?;
    let agent = Agent {
        request_default: true,
        request_authorization: Some(Box::new(|_| Box::pin(async { Ok(()) }))),
        request_confirmation: Some(Box::new(|_| Box::pin(async { Ok(()) }))),
        ..Default::default()
    };
    let _agent = session.register_agent(agent).await?;
    session.adapter(JOINER)?.device(host.parse()?)?.pair().await
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn a_joiner_that_cannot_reach_a_paired_host_is_told_to_unpair() {
    let _adapters = common::adapters();
    let (mut host, mut joiner) = (end(HOST), end(JOINER));
    let address = host.listen("ann").unwrap();
    joiner.connect(&address).unwrap();
    connected(&mut *joiner);
    common::runtime().block_on(pair(&address)).unwrap();
    common::power(JOINER, false);
    closed(&mut *joiner);
    common::power(JOINER, true);

    joiner.connect(&address).unwrap();
    let why = closed(&mut *joiner);
    assert!(why.contains("unpair the two devices on both sides"), "{why}");
    common::unpair(JOINER, HOST);
    common::unpair(HOST, JOINER);
    joiner.connect(&address).unwrap();
    connected(&mut *joiner);
}
