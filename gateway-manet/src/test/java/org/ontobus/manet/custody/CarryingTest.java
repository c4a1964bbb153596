package org.ontobus.manet.custody;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Packer;

class CarryingTest {
    private static final List<String> KINDS = List.of("flood", "fire", "slide");

    @Test
    void carriesEventsTheirEditionAndReceiptsAcrossAGap() {
        Couriers nodes = new Couriers(new Wiring(3), 0.2, 1, Couriers.NARROW);
        nodes.restart(1, TestMesh.NO_SCHEMAS);
        nodes.restart(2, TestMesh.NO_SCHEMAS);
        nodes.carry(1);
        nodes.subscribe(2, "kind = 'fire'");
        List<Receipt> receipts = nodes.receipts(0);
        String fire = nodes.publish(0, "fire");
        nodes.publish(0, "flood");
        nodes.visit(0, 1, 30);
        nodes.restart(1);
        assertThat(nodes.custody(1).carried()).isEqualTo(2);
        nodes.visit(1, 2, 30);
        assertThat(nodes.got(2)).containsExactly(fire);
        assertThat(nodes.custody(1).carried())
                .as("the one that nobody wants yet")
                .isOne();
        assertThat(receipts).isEmpty();
        nodes.restart(0);
        nodes.restart(1);
        nodes.visit(0, 1, 30);
        assertThat(receipts).containsExactly(new Receipt(fire, "n2", true));
    }

    @Test
    void clearsACarrierThatNeverMetTheAddressee() {
        Couriers nodes = Couriers.on(new Wiring(4));
        nodes.carry(1);
        nodes.carry(2);
        nodes.subscribe(3, "");
        List<String> ids = nodes.publishMany(0, 20);
        nodes.visit(0, 1, 5);
        nodes.visit(1, 2, 5);
        nodes.visit(2, 3, 5);
        assertThat(nodes.custody(1).carried()).isEqualTo(20);
        nodes.visit(1, 2, 5);
        assertThat(nodes.got(3)).isEqualTo(ids);
        assertThat(nodes.mesh.world.station(1).host().shelf().keys("custody/event/"))
                .isEmpty();
        nodes.visit(0, 1, 5);
        assertThat(nodes.custody(0).outstanding()).isZero();

        long parcels = nodes.mesh.count(1, "sent.parcels");
        nodes.visit(1, 2, 60);
        assertThat(nodes.mesh.count(1, "sent.parcels")).as("with no news").isEqualTo(parcels);
    }

    @Test
    void carriesNothingUnlessAskedTo() {
        Couriers nodes = Couriers.on(new Wiring(3));
        nodes.subscribe(2, "");
        nodes.publish(0, "fire");
        nodes.visit(0, 1, 30);
        nodes.visit(1, 2, 30);
        assertThat(nodes.got(2)).isEmpty();
    }

    @Test
    void keepsTheMostUrgentWhenFull() {
        Couriers nodes = Couriers.on(new Wiring(3));
        nodes.configure(1, CustodySettings.DEFAULT.carrying(true).holding(3, 1 << 20));
        nodes.subscribe(2, "");
        List<String> usual = nodes.publishMany(0, 5);
        nodes.visit(0, 1, 10);
        String urgent = nodes.publish(0, TestMesh.sighting("fire", "Elm"), 9, null);
        nodes.visit(0, 1, 10);
        nodes.visit(1, 2, 10);
        assertThat(nodes.got(2)).containsExactly(urgent, usual.get(0), usual.get(1));
        assertThat(nodes.mesh.count(1, "dropped.carried-displaced")).isOne();
        assertThat(nodes.mesh.count(1, "dropped.carrier-full")).isPositive();
        for (int trip = 0; trip < 2; trip++) {
            nodes.visit(0, 1, 10);
            nodes.visit(1, 2, 10);
        }
        assertThat(nodes.got(2)).hasSize(6).containsAll(usual);
    }

    @Test
    void dropsGarbage() {
        Couriers nodes = Couriers.on(Wiring.line(2));
        nodes.carry(1);
        nodes.subscribe(1, "");
        nodes.mesh.run(1);
        Docket docket = new Docket(
                new Docket.Id(7, "x"),
                0,
                Long.MAX_VALUE / 2,
                4,
                false,
                TestMesh.SIGHTINGS.id(),
                9,
                Map.of("n1", Standing.PENDING));
        Registration registration = new Registration(
                "y",
                1,
                Long.MAX_VALUE / 2,
                false,
                List.of(new Want(new Interest("Sighting", "level > 1"), 0, Set.of(1))));
        byte[] sound = new Parcel(
                        1,
                        true,
                        List.of(registration),
                        List.of(new Parcel.Entry(
                                docket,
                                true,
                                new Packer()
                                        .i32(docket.edition())
                                        .raw(new byte[5])
                                        .toBytes())))
                .write("x", new Card("x", true, true).write(Card.PARCEL, new Packer()))
                .toBytes();
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            byte[] spoilt = sound.clone();
            spoilt[random.nextInt(spoilt.length)] = (byte) random.nextInt();
            nodes.mesh
                    .world
                    .station(0)
                    .post()
                    .send(
                            nodes.mesh.world.station(1).host().address(),
                            Service.CUSTODY,
                            new Packer().raw(spoilt),
                            Urgency.DATA);
            nodes.mesh.run(0.05);
        }
        assertThat(nodes.mesh.count(1, "dropped.garbage")).isGreaterThan(500);
        nodes.restart(0);
        String id = nodes.publish(0, "fire");
        nodes.mesh.run(10);
        assertThat(nodes.got(1)).containsExactly(id);
    }

    /** The model is a list: each subscriber gets each event of its kind once, if the mesh is whole in the end. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void deliversAllOnceThroughPartitionsAndRestarts(long seed) {
        Random random = new Random(seed);
        int size = 7;
        Couriers nodes = new Couriers(new Wiring(size), 0.2, seed, Couriers.NARROW);
        Map<Integer, List<String>> wanted = new HashMap<>();
        for (int node = 0; node < size; node++) {
            if (random.nextInt(3) == 0) {
                nodes.carry(node);
            }
            nodes.subscribe(node, "kind = '" + KINDS.get(node % 3) + "'");
            wanted.put(node, new ArrayList<>());
        }
        for (int step = 0; step < 150; step++) {
            int node = random.nextInt(size);
            int kind = random.nextInt(3);
            switch (random.nextInt(8)) {
                case 0 -> nodes.restart(node);
                case 1, 2 -> {
                    String id = nodes.publish(node % 3, KINDS.get(kind));
                    wanted.forEach((other, ids) -> {
                        if (other % 3 == kind && other != node % 3) {
                            ids.add(id);
                        }
                    });
                }
                default ->
                    nodes.mesh.wiring.set(node, (node + 1 + random.nextInt(size - 1)) % size, random.nextInt(4) == 0);
            }
            nodes.mesh.run(random.nextDouble(3));
        }
        IntStream.range(1, size).forEach(node -> nodes.mesh.wiring.set(node - 1, node, true));
        nodes.mesh.run(700);
        wanted.forEach((node, ids) -> {
            assertThat(nodes.got(node)).as("at %d", node).containsExactlyInAnyOrderElementsOf(ids);
            assertThat(nodes.custody(node).outstanding()).as("of %d", node).isZero();
        });
    }
}
