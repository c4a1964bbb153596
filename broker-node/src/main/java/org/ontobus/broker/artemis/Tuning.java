package org.ontobus.broker.artemis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.BridgeConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.DivertConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.settings.impl.ResourceLimitSettings;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** An operator's own Artemis settings, named as in its broker properties. Those that would undo a node's guarantees are refused. */
public final class Tuning {
    public static final Tuning NONE = new Tuning(Map.of());

    private static final String ACCEPTOR = "acceptor.";
    private static final String NUMBER = "-?\\d{1,9}";
    private static final String SWITCH = "true|false";
    private static final int LEAST_ID_CACHE = 20_000;
    private static final int LEAST_RECORD_BYTES = 501_760;
    private static final Pattern SEGMENT = Pattern.compile("\"[^\"]*\"|[^.]+");

    /** The start of a name that is, or may match, one of the node's. */
    private static final Pattern OURS = Pattern.compile("(?s)((events|queries|ontobus|activemq|[#*])($|[.:,])|[$!]).*");

    /** By the first segment of a key. */
    private static final Map<String, String> REFUSED = Map.of(
            "persistenceEnabled|persistIDCache|journalSync.*|journalDatasync|largeMessageSync|storeConfiguration|purgePageFolders|mqttSubscriptionPersistenceEnabled",
            "a crash could then lose or repeat what was confirmed",
            "(journal|bindings|paging|largeMessages|nodeManagerLock)Directory|create.*Dir|brokerInstance",
            "all that a node stores is in --data",
            "HAPolicyConfiguration|failoverOnServerShutdown|journalLock.*|lockCoordinatorConfigurations|checkForPrimaryServer",
            "a node fails over by --backup",
            "name|cluster.*|(broadcast|discovery)GroupConfigurations|groupingHandlerConfiguration|connectionRouters|AMQPConnection.*|federation.*|mirror.*",
            "nodes are joined by --name and --peer, since events must be routed by their types",
            "security.*|jaasConfigs|auth(entic|oriz)ationCacheSize|rejectEmptyValidatedUser|management.*|maskPassword|passwordCodec",
            "rights come from --users and --jaas",
            "acceptorConfigurations",
            "a node has one port, which acceptor.NAME tunes",
            "globalMax.*|maxDiskUsage|minDiskFree|messageExpiryScanPeriod",
            "a node bounds its own backlogs; see --page-after, --min-free-disk and --expiry-scan",
            "metrics.*",
            "a node has its own metrics",
            "wildcard.*|literalMatchMarkers|internalNamingPrefix|(temporaryQueue|uuid)Namespace|resolveProtocols|brokerProperties.*|systemPropertyPrefix|configurationUrl|status",
            "a node relies on Artemis' usual names");

    /** The address settings that may be given for events and rows. */
    private static final String FOR_EVENTS =
            "redelivery(Delay|Multiplier|CollisionAvoidanceFactor)|maxRedeliveryDelay|defaultConsumerWindowSize|slowConsumer.*|management.*";

    /** What has the setting at the end of a key, by its first segment. */
    private static final Map<String, Class<?>> OWNERS = Map.of(
            "addressSettings", AddressSettings.class,
            "addressesSettings", AddressSettings.class,
            "addressConfigurations", QueueConfiguration.class,
            "bridgeConfigurations", BridgeConfiguration.class,
            "divertConfigurations", DivertConfiguration.class,
            "resourceLimitSettings", ResourceLimitSettings.class);

    /** The settings of the port, with their values. */
    private static final Map<String, String> OF_PORT = ofPort();

    private final Map<String, String> settings;

    private Tuning(Map<String, String> settings) {
        this.settings = settings;
    }

    /** The same with one more. Throws a {@link RefusedException}, which never quotes the value. */
    public Tuning with(String key, String value) {
        String objection = objection(key, value);
        if (objection != null) {
            throw refusal(key, "is refused: " + objection);
        } else if (key.startsWith(ACCEPTOR)) {
            checkPort(key, value);
        } else {
            checkType(key, value);
            new Tuning(Map.of(key, value)).applyTo(new ConfigurationImpl());
        }
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put(key, value);
        return new Tuning(more);
    }

    void applyTo(Configuration configuration) {
        Properties properties = new ConfigurationImpl.InsertionOrderedProperties();
        settings.forEach((key, value) -> {
            if (!key.startsWith(ACCEPTOR)) {
                properties.put(key, value);
            }
        });
        if (properties.entrySet().isEmpty()) {
            return;
        }
        String failure;
        try {
            configuration.parsePrefixedProperties(configuration, "operator", properties, null);
            JsonNode reason =
                    new ObjectMapper().readTree(configuration.getStatus()).findValue("reason");
            failure = reason == null ? null : reason.asText();
        } catch (Exception e) {
            failure = e.toString();
        }
        if (failure != null) {
            throw refusal(
                    String.join(", ", settings.keySet()),
                    failure.contains("No accessor")
                                    || failure.contains("NoSuchMethod")
                                    || failure.contains("Unknown property")
                            ? "does not exist"
                            : "cannot have this value");
        }
    }

    TransportConfiguration applyTo(TransportConfiguration acceptor) {
        settings.forEach((key, value) -> {
            if (key.startsWith(ACCEPTOR)) {
                acceptor.getParams().put(key.substring(ACCEPTOR.length()), value);
            }
        });
        return acceptor;
    }

    private static @Nullable String objection(String key, String value) {
        List<String> path = SEGMENT.matcher(key)
                .results()
                .map(each -> each.group().replace("\"", ""))
                .toList();
        if (path.isEmpty() || key.matches("(?s).*(\\$\\{|[(\\[]).*")) {
            return "its name must be written out, with dots between its parts";
        }
        String first = path.get(0);
        for (Map.Entry<String, String> refused : REFUSED.entrySet()) {
            if (first.matches("(?i)" + refused.getKey())) {
                return refused.getValue();
            }
        }
        String name = path.size() > 1 ? path.get(1) : "";
        if (first.matches("(?i)address(es)?Settings") && OURS.matcher(name).matches()) {
            return name.matches("(events|queries)($|\\..*)")
                            && path.size() == 3
                            && path.get(2).matches(FOR_EVENTS)
                    ? null
                    : "it would reach the node's own addresses; events.# and queries.# take the settings for redelivery, consumers' windows and slow consumers";
        } else if (first.matches("(?i)(address|queue|divert|bridge)Config(uration)?s")) {
            // A bridge may well lead to another broker's events.
            boolean far = first.startsWith("bridge") && key.endsWith(".forwardingAddress");
            return Stream.concat(path.stream(), Stream.of(far ? "" : value))
                            .anyMatch(each -> OURS.matcher(each).matches())
                    ? "it would reach the node's own addresses, apart from their validation and rights"
                    : null;
        } else if (first.equalsIgnoreCase("connectorConfigurations")
                && Set.of("own", "advertised").contains(name)) {
            return "that connector is the grid's; see --advertise";
        } else if (first.equalsIgnoreCase("IDCacheSize")
                && value.matches(NUMBER)
                && Integer.parseInt(value) < LEAST_ID_CACHE) {
            return "below " + LEAST_ID_CACHE + ", a link could repeat events";
        } else if (first.matches("(?i)journal(FileSize|BufferSize.*)")
                && value.matches(NUMBER)
                && Integer.parseInt(value) < LEAST_RECORD_BYTES) {
            return "below " + LEAST_RECORD_BYTES + ", this node could not store what another has accepted";
        }
        return null;
    }

    /** Artemis takes a number that it cannot read for 0, and any other word than a few for false. */
    private static void checkType(String key, String value) {
        Class<?> owner = key.contains(".") ? OWNERS.get(key.substring(0, key.indexOf('.'))) : ConfigurationImpl.class;
        String setter = "set" + key.substring(key.lastIndexOf('.') + 1);
        for (Method method : owner == null || value.contains("${") ? new Method[0] : owner.getMethods()) {
            if (method.getName().equalsIgnoreCase(setter) && method.getParameterCount() == 1) {
                String type = method.getParameterTypes()[0].getSimpleName().toLowerCase(Locale.ROOT);
                if (type.startsWith("int")
                        && !(value.matches("-?\\d{1,10}") && Long.parseLong(value) == (int) Long.parseLong(value))) {
                    throw refusal(key, "must be a whole number");
                } else if (type.equals("double") && !value.matches("\\d+(\\.\\d+)?")) {
                    throw refusal(key, "must be a number");
                } else if (type.equals("boolean") && !value.matches("(?i)" + SWITCH)) {
                    throw refusal(key, "must be true or false");
                }
            }
        }
    }

    private static void checkPort(String key, String value) {
        String name = key.substring(ACCEPTOR.length());
        String allowed = OF_PORT.get(name);
        if (allowed == null) {
            throw new RefusedException(
                    Problem.of(Code.BAD_CONFIGURATION, "the Artemis setting " + key + " is none that the port takes")
                            .withAllowed(Spelling.nearest(name, OF_PORT.keySet())));
        } else if (!value.matches(allowed)) {
            throw refusal(
                    key,
                    switch (allowed) {
                        case NUMBER -> "must be a whole number";
                        case SWITCH -> "must be true or false";
                        default ->
                            name.equals("protocols")
                                    ? "must be CORE, then any of AMQP, MQTT and STOMP, with commas between"
                                    : "must be names with commas between";
                    });
        }
    }

    private static Map<String, String> ofPort() {
        Map<String, String> all = new TreeMap<>();
        Stream.of(
                        "connectionsAllowed",
                        "backlog",
                        "remotingThreads",
                        "handshake-timeout",
                        "tcpSendBufferSize",
                        "tcpReceiveBufferSize",
                        "amqpIdleTimeout",
                        "amqpCredits",
                        "amqpLowCredits",
                        "maxFrameSize",
                        "serverKeepAlive",
                        "receiveMaximum",
                        "topicAliasMaximum",
                        "maximumPacketSize",
                        "defaultMqttSessionExpiryInterval",
                        "defaultMaximumInFlightPublishMessages",
                        "connectionTtl",
                        "connectionTtlMin",
                        "connectionTtlMax",
                        "stompConsumerWindowSize")
                .forEach(name -> all.put(name, NUMBER));
        Stream.of("tcpNoDelay", "useEpoll", "useKQueue", "allowLinkStealing").forEach(name -> all.put(name, SWITCH));
        Stream.of("enabledProtocols", "enabledCipherSuites").forEach(name -> all.put(name, "[\\w.]+(,[\\w.]+)*"));
        all.put("protocols", "CORE(,(AMQP|MQTT|STOMP))*");
        return all;
    }

    private static RefusedException refusal(String key, String what) {
        return new RefusedException(
                Code.BAD_CONFIGURATION, "the Artemis setting " + Problem.printable(key) + " " + what);
    }
}
