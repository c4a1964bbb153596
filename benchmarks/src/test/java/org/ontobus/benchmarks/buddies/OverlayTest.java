package org.ontobus.benchmarks.buddies;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.ontobus.correlation.queries.placing.Policy;

class OverlayTest {
    @Test
    void eachGroupIsServedOnceByTheSourceOrByABuddyAndTheSameForASeed() {
        Overlay overlay = new Overlay(40, 20, 1);
        int groups =
                overlay.peers.stream().mapToInt(peer -> peer.alone.all().size()).sum();
        int served = overlay.peers.stream().mapToInt(peer -> peer.served).sum();

        assertThat(served).isPositive().isEqualTo(groups - overlay.requests.size());
        assertThat(new Costs(overlay, Kind.JOIN).withIsoPeers(10, Policy.ADAPTIVE_L, true))
                .isEqualTo(new Costs(new Overlay(40, 20, 1), Kind.JOIN).withIsoPeers(10, Policy.ADAPTIVE_L, true));
    }
}
