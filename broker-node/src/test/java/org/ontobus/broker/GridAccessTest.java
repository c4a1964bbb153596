package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Agency.SECRET;
import static org.ontobus.broker.Agency.event;
import static org.ontobus.broker.Agency.lasting;
import static org.ontobus.broker.Agency.password;
import static org.ontobus.broker.Agency.upTo;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridAccessTest {
    @TempDir
    Path folder;

    /** The second node's file has a user whom the first has never heard of, and gives {@code desk} less. */
    @Test
    void aSubscriptionGoesByTheRightsOnItsOwnNodeAlsoWhileThatIsAway() throws Exception {
        int first = Ports.free();
        int second = Ports.free();
        UnaryOperator<Node.Builder> asA = node -> node.name("a").port(first).secret("shared");
        UnaryOperator<Node.Builder> asB =
                node -> node.name("b").port(second).secret("shared").peer("127.0.0.1:" + first);
        try (Agency a = new Agency(folder.resolve("a"), asA)) {
            try (Agency b = new Agency(folder.resolve("b"), asB)) {
                TestGrid.eventually(() -> assertThat(a.node.status().grid().nodes())
                        .hasSize(2)
                        .allMatch(node -> node.reachable() && node.covered()));
                assertThat(a.node.status().grid().warnings()).noneMatch(each -> each.contains("users"));
                b.change("user guest subscribe=Flood", "user desk subscribe=Payroll");
                TestGrid.eventually(() -> assertThat(a.node.status().grid().warnings())
                        .anyMatch(each -> each.startsWith("the users or their rights differ on b")));
                MessageConsumer guest = durable(b, "guest");
                MessageConsumer desk = durable(b, "desk");
                // The same name on another node is another user's subscription, and takes no share.
                Session root = a.connect("root", password("root"), "guest").createSession();
                root.createDurableConsumer(root.createTopic("events"), "kept");
                a.publish(
                        "root",
                        "events",
                        event("Plot", SECRET, lasting()),
                        event("Flood", "one", lasting()),
                        event("Flood", "two"),
                        event("Payroll", "pay"));

                assertThat(upTo(guest, "two")).containsExactly("one");
                assertThat(upTo(desk, "pay")).isEmpty();
                assertThat(b.node.status().subscriptions()).allMatch(each -> each.matches() <= 2);
                assertThat(b.web("guest").get("/active?format=turtle").body())
                        .contains("urn:e:one")
                        .doesNotContain(SECRET);
            }
            a.publish("root", "events", event("Plot", SECRET), event("Flood", "away"), event("Flood", "end"));
            try (Agency b = new Agency(folder.resolve("b"), asB)) {
                assertThat(upTo(durable(b, "guest"), "end")).containsExactly("away");
                assertThat(b.node.status().subscriptions()).allMatch(each -> each.matches() <= 2);
            }
        }
    }

    @Test
    void aNodeWithoutUsersInAGridWithSomeIsWarnedOfOnBothSides() throws Exception {
        int first = Ports.free();
        try (Agency a = new Agency(
                        folder.resolve("a"), node -> node.name("a").port(first).secret("shared"));
                Node b = Node.builder(folder.resolve("b"))
                        .name("b")
                        .port(0)
                        .httpPort(0)
                        .secret("shared")
                        .peer("127.0.0.1:" + first)
                        .start()) {
            TestGrid.eventually(() -> {
                assertThat(a.node.status().grid().warnings())
                        .anyMatch(each -> each.startsWith("there are no users on b"));
                assertThat(b.status().grid().warnings()).anyMatch(each -> each.startsWith("there are users on a"));
            });
        }
    }

    @Test
    void beyondLoopbackANodeNeedsUsersOrToBeCalledInsecure() {
        Supplier<Node.Builder> wide =
                () -> Node.builder(folder).host("192.0.2.1").secret("shared");
        Path users = folder.resolve("users.txt");

        assertThatThrownBy(() -> Exposure.check(wide.get())).hasMessageContainingAll("--users", "--insecure");
        assertThatThrownBy(() -> Exposure.check(Node.builder(folder).httpHost("0.0.0.0")))
                .hasMessageContaining("--http-host");
        assertThat(Exposure.check(wide.get().insecure(true))).anyMatch(each -> each.contains("not authenticated"));
        assertThat(Exposure.check(wide.get().secret("").users(users))).anyMatch(each -> each.contains("passwords"));
        assertThatThrownBy(
                        () -> Exposure.check(Node.builder(folder).users(users).peer("127.0.0.1:1")))
                .hasMessageContaining("shared secret");
        assertThat(Exposure.check(Node.builder(folder))).isEmpty();
    }

    private static MessageConsumer durable(Agency node, String user) throws JMSException {
        Session session = node.connect(user, password(user), user).createSession();
        return session.createDurableConsumer(session.createTopic("events"), "kept");
    }
}
