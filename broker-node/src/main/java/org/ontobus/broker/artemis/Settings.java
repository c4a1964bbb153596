package org.ontobus.broker.artemis;

import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.delivering.SecondCopies;
import org.ontobus.broker.artemis.paging.Spools;
import org.ontobus.broker.pressure.Bounds;

/** How Artemis is configured. */
final class Settings {
    /** A queue's default buffer is most of what an idle subscription weighs. */
    private static final int INITIAL_QUEUE_BUFFER = 16;

    /** The page that is being written, and the one being read, are on the heap, for each backlog that is paged. */
    private static final int PAGE_BYTES = 2 << 20;

    /** How much of a paged backlog is read ahead of its consumers. */
    private static final int READ_AHEAD_BYTES = 1 << 20;

    /** How much of a paged backlog consumers may hold without acknowledging it. */
    private static final int MOST_READ_BYTES = 64 << 20;

    private Settings() {}

    static Configuration of(String name, Path data, int rejectedCapacity, int lateCapacity, Bounds bounds) {
        Configuration settings = new ConfigurationImpl()
                .setName(name)
                .setPersistenceEnabled(true)
                .setJournalType(JournalType.NIO)
                .setJournalDirectory(data.resolve("journal").toString())
                .setBindingsDirectory(data.resolve("bindings").toString())
                .setPagingDirectory(data.resolve("paging").toString())
                .setLargeMessagesDirectory(data.resolve("large-messages").toString())
                .setGlobalMaxSize(bounds.heap())
                // On a full disk Artemis would block every producer without a word, and the links too. Gate refuses
                // instead.
                .setMaxDiskUsage(-1)
                .setMinDiskFree(-1)
                .setMessageExpiryScanPeriod(-1) // Expiry does it.
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false);
        // Also for plain queues, since a Hermes subscriber's events are in one.
        settings.addAddressSetting(
                "#",
                new AddressSettings().setDeadLetterAddress(Addresses.DEAD).setMaxDeliveryAttempts(bounds.deliveries()));
        settings.addAddressSetting("ontobus.#", new AddressSettings().setMaxDeliveryAttempts(-1));
        for (String topics : List.of("events.#", "queries.#")) {
            settings.addAddressSetting(
                    topics,
                    new AddressSettings()
                            .setInitialQueueBufferSize(INITIAL_QUEUE_BUFFER)
                            .setRedistributionDelay(-1));
        }
        settings.addAddressSetting(
                Spools.NAMES + ".#",
                new AddressSettings()
                        .setPageSizeBytes(PAGE_BYTES)
                        .setPrefetchPageBytes(READ_AHEAD_BYTES)
                        .setMaxReadPageBytes(MOST_READ_BYTES));
        settings.addAddressSetting(
                Addresses.DEAD.toString(), new AddressSettings().setMaxSizeBytes(bounds.pageAfter()));
        for (SimpleString ring : List.of(Addresses.REJECTED, Addresses.LATE)) {
            // A ring that pages drops nothing. Only a client's producer could be blocked, not the node.
            settings.addAddressSetting(
                    ring.toString(), new AddressSettings().setAddressFullMessagePolicy(AddressFullMessagePolicy.BLOCK));
        }
        settings.addQueueConfiguration(queue(Addresses.REJECTED).setRingSize((long) rejectedCapacity));
        settings.addQueueConfiguration(queue(Addresses.DEAD));
        settings.addQueueConfiguration(queue(Addresses.LATE).setRingSize((long) lateCapacity));
        for (SimpleString inbox : List.of(Addresses.INBOX, Addresses.QUERY_INBOX)) {
            settings.addQueueConfiguration(queue(inbox));
            settings.addAddressSetting(inbox.toString(), new AddressSettings().setMaxSizeBytes(bounds.pageAfter()));
        }
        settings.addQueueConfiguration(queue(Addresses.LOGS));
        settings.addQueueConfiguration(queue(Addresses.QUERY_STORE));
        // Each message is a whole state, so a listener that lags needs only the latest.
        settings.addAddressSetting(Addresses.INTERESTS.toString(), new AddressSettings().setDefaultRingSize(1));
        settings.addAddressSetting(Addresses.ONTOLOGY.toString(), new AddressSettings().setDefaultRingSize(1));
        settings.addAddressSetting(
                Addresses.MARKS.toString(), new AddressSettings().setIDCacheSize(SecondCopies.WINDOW));
        settings.addQueueConfiguration(queue(Addresses.WAITING));
        settings.addQueueConfiguration(queue(Addresses.RETAINED));
        for (SimpleString sorted : List.of(Addresses.LETTERS, Addresses.HELD)) {
            settings.addQueueConfiguration(queue(sorted));
            settings.addAddressSetting(sorted.toString(), new AddressSettings().setMaxSizeBytes(bounds.pageAfter()));
        }
        return settings;
    }

    private static QueueConfiguration queue(SimpleString name) {
        return QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST).setDurable(true);
    }
}
