package org.ontobus.broker.artemis.bounding;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleTopicsTest {
    @Test
    void forgetsAChannelOnlyOnceNothingComesToItOrHangsOnIt(@TempDir Path data) throws Exception {
        ConfigurationImpl settings = new ConfigurationImpl();
        settings.setBrokerInstance(data.toFile());
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(
                settings.setSecurityEnabled(false).setJMXManagementEnabled(false), false);
        server.start();
        try {
            for (String name : List.of(
                    "events.A.idle", "events.A.busy", "events.A.deduplicated", "events.A.subscribed", "plain")) {
                server.addAddressInfo(
                        new AddressInfo(SimpleString.of(name), RoutingType.MULTICAST).setAutoCreated(true));
            }
            server.addAddressInfo(new AddressInfo(SimpleString.of("events.A.configured"), RoutingType.MULTICAST));
            server.createQueue(QueueConfiguration.of("mine").setAddress("events.A.subscribed"));
            server.getPagingManager().getPageStore(SimpleString.of("events.A.posted"));
            server.getPostOffice()
                    .route(
                            message("events.A.deduplicated")
                                    .putStringProperty(Message.HDR_DUPLICATE_DETECTION_ID, "one"),
                            false);
            IdleTopics topics = new IdleTopics(server);

            topics.sweep();
            server.getPostOffice().route(message("events.A.busy"), false);
            topics.sweep();

            assertThat(server.getPostOffice().getAddresses())
                    .map(SimpleString::toString)
                    .contains(
                            "events.A.busy",
                            "events.A.deduplicated",
                            "events.A.subscribed",
                            "events.A.configured",
                            "plain")
                    .doesNotContain("events.A.idle");
            assertThat(server.getPagingManager().getStoreNames())
                    .extracting(SimpleString::toString)
                    .doesNotContain("events.A.idle", "events.A.posted");
        } finally {
            server.stop();
        }
    }

    private static Message message(String address) {
        return new CoreMessage(1, 100).setAddress(address).setRoutingType(RoutingType.MULTICAST);
    }
}
