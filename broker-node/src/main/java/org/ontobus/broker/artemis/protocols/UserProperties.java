package org.ontobus.broker.artemis.protocols;

import io.netty.handler.codec.mqtt.MqttProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.ontobus.ontology.syntax.Escapes;

/** Turns MQTT 5's user properties into a message's properties or a subscription's selector, and back. */
final class UserProperties {
    private static final String SELECTOR = "selector";
    private static final int MOST_CHARS = 65_535 / 3;

    /** Clients close the connection on a string that has one. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{IsNoncharacter_Code_Point}]");

    /** Those that Artemis keeps for itself. */
    private static final Pattern INTERNAL = Pattern.compile("_AMQ|__AMQ|mqtt\\.|JMS_AMQP_|NATIVE_MESSAGE_ID$");

    private UserProperties() {}

    /** Artemis keeps them under numbered names. Of several with one name, the first counts. */
    static void unfold(ICoreMessage message) {
        if (message.removeProperty(MQTTUtil.MQTT_USER_PROPERTY_EXISTS_KEY) == null) {
            return;
        }
        Map<Integer, Map.Entry<String, String>> ordered = new TreeMap<>();
        for (SimpleString name : List.copyOf(message.getPropertyNames())) {
            if (name.startsWith(MQTTUtil.MQTT_USER_PROPERTY_KEY_PREFIX_SIMPLE)) {
                String[] numberAndKey = name.toString()
                        .substring(MQTTUtil.MQTT_USER_PROPERTY_KEY_PREFIX.length())
                        .split("\\.", 2);
                ordered.put(
                        Integer.valueOf(numberAndKey[0]),
                        Map.entry(numberAndKey[1], Objects.toString(message.removeProperty(name), "")));
            }
        }
        for (Map.Entry<String, String> pair : ordered.values()) {
            if (isPublic(pair.getKey()) && !message.containsProperty(pair.getKey())) {
                message.putStringProperty(pair.getKey(), pair.getValue());
            }
        }
    }

    /** A delivery's properties, but for those that MQTT cannot carry. */
    static MqttProperties.UserProperties of(Message message) {
        MqttProperties.UserProperties all = new MqttProperties.UserProperties();
        for (SimpleString key : message.getPropertyNames()) {
            String name = key.toString();
            Object value = message.getObjectProperty(key);
            if (isPublic(name) && value != null && !(value instanceof byte[])) {
                String text = value.toString();
                if (name.length() <= MOST_CHARS && text.length() <= MOST_CHARS) {
                    all.add(printable(name), printable(text));
                }
            }
        }
        return all;
    }

    /** {@code selector} is one as in JMS, and each {@code ob_} name is a term of it. */
    static String selector(MqttProperties subscribing) {
        List<String> terms = new ArrayList<>();
        for (MqttProperties.MqttProperty<?> property :
                subscribing.getProperties(MqttProperties.MqttPropertyType.USER_PROPERTY.value())) {
            MqttProperties.StringPair pair = (MqttProperties.StringPair) property.value();
            if (pair.key.equals(SELECTOR) && !pair.value.isBlank()) {
                terms.add(pair.value);
            } else if (pair.key.matches("ob_\\w+")) {
                terms.add(pair.key + " = " + Escapes.singleQuoted(pair.value));
            }
        }
        // Their order is no part of what a subscription is.
        return terms.size() == 1
                ? terms.get(0)
                : terms.stream().sorted().map(term -> "(" + term + ")").collect(Collectors.joining(" AND "));
    }

    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    private static boolean isPublic(String name) {
        return !name.isEmpty() && !INTERNAL.matcher(name).lookingAt();
    }
}
