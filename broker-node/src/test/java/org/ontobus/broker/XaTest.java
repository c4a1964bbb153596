package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Warnings.SCHEMAS;
import static org.ontobus.broker.Warnings.TOPIC;
import static org.ontobus.broker.Warnings.active;
import static org.ontobus.broker.Warnings.at;
import static org.ontobus.broker.Warnings.cancels;
import static org.ontobus.broker.Warnings.next;
import static org.ontobus.broker.Warnings.publish;
import static org.ontobus.broker.Warnings.supersedes;
import static org.ontobus.broker.Warnings.until;
import static org.ontobus.broker.Warnings.warning;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.core.io.nio.NIOSequentialFileFactory;
import org.apache.activemq.artemis.core.journal.impl.JournalImpl;
import org.apache.activemq.artemis.core.transaction.impl.XidImpl;
import org.apache.activemq.artemis.jms.client.ActiveMQXAConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Distributed transactions, with the stock client as their manager would use it. */
class XaTest {
    @TempDir
    Path data;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private TestNode node;
    private XASession xa;
    private Session plain;

    private interface Work {
        void run() throws Exception;
    }

    @AfterEach
    void stop() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Test
    void whatWasPreparedIsCommittedOrRolledBackWholeAfterARestart() throws Exception {
        start();
        durable("lagging", "level > 0").close();
        durable("prompt", "level = 2").close();
        durable("reader", "level = 9").close();
        publish(node.session, warning("long", 1, "ex:text '" + "x".repeat(40_000) + "'"));
        publish(plain, warning("old", 9, until(60)));
        Xid kept = prepare(() -> {
            publish(xa, warning("new", 2, until(60), supersedes("old")));
            publish(xa, warning("other", 2, until(60)));
        });
        Xid undone = prepare(() -> publish(xa, warning("undone", 2, until(60), cancels("other"))));
        Xid read = prepare(
                () -> TestNode.next(xa.createSharedDurableConsumer(xa.createTopic(TOPIC), "reader", "level = 9")));
        assertThat(Backlog.status(node, "lagging").load().paging()).isTrue();

        stop();
        start();
        assertThat(xa.getXAResource().recover(XAResource.TMSTARTRSCAN)).containsExactlyInAnyOrder(kept, undone, read);
        assertThat(active(node.node)).containsExactly("old");
        xa.getXAResource().rollback(undone);
        xa.getXAResource().commit(kept, false);
        xa.getXAResource().commit(read, false);

        assertThat(active(node.node)).containsExactly("new", "other");
        publish(node.session, warning("last", 2));
        publish(node.session, warning("unread", 9));
        assertThat(next(durable("lagging", "level > 0"), 6))
                .containsExactly("long", "old", "new", "other", "last", "unread");
        assertThat(next(durable("prompt", "level = 2"), 3)).containsExactly("new", "other", "last");
        assertThat(next(durable("reader", "level = 9"), 1)).containsExactly("unread");
        assertThatThrownBy(() -> prepare(() -> {
                    publish(xa, warning("doomed", 2, until(60)));
                    publish(xa, "no event");
                }))
                .isInstanceOf(XAException.class);
        assertThat(xa.getXAResource().recover(XAResource.TMSTARTRSCAN)).isEmpty();
        assertThat(active(node.node)).containsExactly("new", "other");
    }

    /** So it goes too with the last sends of a client whose connection is lost. */
    @Test
    void aSendAfterTheRollbackLeavesNothingOpenInTheJournal() throws Exception {
        start();
        durable("away", "level = 2").close();
        Queue orders = plain.createQueue("orders");
        plain.createProducer(orders).send(plain.createTextMessage("taken back"));
        xa.getXAResource().setTransactionTimeout(1);

        assertThatThrownBy(() -> prepare(() -> {
                    try (MessageConsumer first = xa.createConsumer(orders)) {
                        TestNode.next(first);
                    }
                    // It comes again when the transaction has timed out.
                    TestNode.next(plain.createConsumer(orders));
                    publish(xa, warning("late", 2));
                    Message unique = xa.createTextMessage("late");
                    unique.setStringProperty("_AMQ_DUPL_ID", "once");
                    xa.createProducer(orders).send(unique);
                    publish(xa, warning("later", 2));
                }))
                .isInstanceOf(XAException.class);
        stop();

        List<Long> open = new ArrayList<>();
        NIOSequentialFileFactory files =
                new NIOSequentialFileFactory(data.resolve("journal").toFile(), 1);
        JournalImpl journal = new JournalImpl(10 << 20, 2, 2, 0, 0, files, "activemq-data", "amq", 1);
        journal.start();
        opened.push(journal::stop);
        journal.load(new ArrayList<>(), new ArrayList<>(), (id, records, deletions) -> open.add(id));
        assertThat(open).isEmpty();
    }

    private void start() throws Exception {
        node = new TestNode(
                Node.builder(data).schemas(SCHEMAS).bounds(Backlog.SMALL).clock(() -> at(0)));
        opened.push(node);
        ActiveMQXAConnectionFactory factory = new ActiveMQXAConnectionFactory(node.node.url());
        opened.push(factory);
        XAConnection connection = factory.createXAConnection();
        opened.push(connection);

        connection.start();
        xa = connection.createXASession();
        plain = connection.createSession();
    }

    private MessageConsumer durable(String name, String selector) throws JMSException {
        return plain.createSharedDurableConsumer(node.session.createTopic(TOPIC), name, selector);
    }

    private Xid prepare(Work work) throws Exception {
        Xid xid = new XidImpl(new byte[1], 1, UUID.randomUUID().toString().getBytes(UTF_8));
        xa.getXAResource().start(xid, XAResource.TMNOFLAGS);
        work.run();
        xa.getXAResource().end(xid, XAResource.TMSUCCESS);
        xa.getXAResource().prepare(xid);
        return xid;
    }
}
