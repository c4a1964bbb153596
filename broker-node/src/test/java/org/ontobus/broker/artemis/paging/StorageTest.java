package org.ontobus.broker.artemis.paging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.journal.impl.JournalImpl;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.config.PersistedKeyValuePair;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.artemis.storing.Bodies;

class StorageTest {
    private ActiveMQServer server;

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        Configuration settings = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setJournalFileSize(1 << 20)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false);
        settings.setBrokerInstance(data.toFile());
        server = new ActiveMQServerImpl(settings) {
            @Override
            protected StorageManager createStorageManager() {
                return new Storage(this, ioCriticalErrorListener, Byte.MAX_VALUE);
            }
        };
        server.start();
    }

    @AfterEach
    void stop() throws Exception {
        server.stop();
    }

    @Test
    void aMessageThatComesAfterItsPagesHaveStoppedDoesNotPassThemByTheJournal() throws Exception {
        Queue queue = server.createQueue(QueueConfiguration.of("lagging"));
        queue.getPagingStore().startPaging();
        queue.getPagingStore().stop();
        CoreMessage late = Bodies.message(server.getStorageManager(), queue.getAddress(), 0);

        assertThatThrownBy(() -> Bodies.route(server, late, queue, null)).hasMessageContaining("stopping");
        assertThat(queue.getMessageCount()).isZero();
    }

    @Test
    void aValueThatReplacesAnotherIsWrittenWhenThePutReturns() throws Exception {
        StorageManager storage = server.getStorageManager();
        storage.storeKeyValuePair(new PersistedKeyValuePair("map", "key", "first"));
        JournalImpl journal = (JournalImpl) storage.getBindingsJournal();
        for (int round = 0; round < 20; round++) {
            PersistedKeyValuePair pair = new PersistedKeyValuePair("map", "key", "the value of round " + round);
            // The journal's one writer is busy, as with another thread's record.
            journal.appendAddRecord(storage.generateID(), Byte.MAX_VALUE, new byte[10_000], false);

            storage.storeKeyValuePair(pair);

            assertThat(Files.readString(
                            journal.getCurrentFile().getFile().getJavaFile().toPath(), StandardCharsets.ISO_8859_1))
                    .contains(pair.getValue());
        }
    }
}
