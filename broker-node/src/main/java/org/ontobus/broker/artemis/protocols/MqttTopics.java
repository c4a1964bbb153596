package org.ontobus.broker.artemis.protocols;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.WildcardConfiguration;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;

/** Translates between MQTT's topics and addresses. */
final class MqttTopics {
    private static final WildcardConfiguration DOTS = new WildcardConfiguration();

    private MqttTopics() {}

    /** That of a topic or a filter, which may be shared. */
    static String address(String filter) {
        return MQTTUtil.getCoreAddressFromMqttTopic(unshared(filter), DOTS);
    }

    static SimpleString queue(String filter, String client) {
        return SimpleString.of(MQTTUtil.getCoreQueueFromMqttTopic(filter, client, DOTS));
    }

    /**
     * The topic under which a subscriber gets an event. Libraries pass a message to the handler whose filter matches its topic, so that of
     * the publisher, with its subtype or with no type, would reach none. This is the filter, with its wildcards filled in.
     */
    static String delivered(String filter, String type, String channel) {
        List<String> wanted = List.of(unshared(filter).split("/", -1));
        List<String> levels = new ArrayList<>(List.of(wanted.get(0)));
        if (!wanted.get(0).equals("queries")) {
            levels.add(wanted.size() > 1 && !Set.of("+", "#").contains(wanted.get(1)) ? wanted.get(1) : type);
        }
        if (!channel.isEmpty()) {
            // A JMS channel may have what is a separator or a wildcard here.
            levels.addAll(List.of(MQTTUtil.getMqttTopicFromCoreAddress(channel.replaceAll("[/+#*]", "_"), DOTS)
                    .split("/", -1)));
        }
        int length = wanted.contains("#") ? levels.size() : Math.min(levels.size(), wanted.size());
        return UserProperties.printable(String.join("/", levels.subList(0, length)));
    }

    private static String unshared(String filter) {
        return filter.startsWith("$share/") ? filter.substring(filter.indexOf('/', "$share/".length()) + 1) : filter;
    }
}
