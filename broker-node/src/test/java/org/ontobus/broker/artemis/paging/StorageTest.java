package org.ontobus.broker.artemis.paging;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.journal.impl.JournalImpl;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.config.PersistedKeyValuePair;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    @Test
    void aValueThatReplacesAnotherIsWrittenWhenThePutReturns(@TempDir Path data) throws Exception {
        Configuration settings = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setJournalFileSize(1 << 20)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false);
        settings.setBrokerInstance(data.toFile());
        ActiveMQServer server = new ActiveMQServerImpl(settings) {
            @Override
            protected StorageManager createStorageManager() {
                return new Storage(this, ioCriticalErrorListener, Byte.MAX_VALUE);
            }
        };
        server.start();
        try {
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
        } finally {
            server.stop();
        }
    }
}
