package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.Enumeration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.broker.access.Listed;
import org.ontobus.broker.access.Passwords;
import org.ontobus.broker.access.UsersFile;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

/** An agency's types and users, on one node. Only what {@code desk} may not read has the word {@link #SECRET} in it. */
final class Agency implements AutoCloseable {
    static final String SECRET = "classified";
    static final Schemas SCHEMAS = Fixtures.schemas(Fixtures.ORDER_XSD, """
            ex:Hazard rdfs:subClassOf ex:Item . ex:Payroll rdfs:subClassOf ex:Item . ex:Tip rdfs:subClassOf ex:Item .
            ex:Flood rdfs:subClassOf ex:Hazard . ex:Plot rdfs:subClassOf ex:Hazard .
            ex:text a owl:FunctionalProperty ; rdfs:domain ex:Item ; rdfs:range xsd:string .
            ex:level a owl:FunctionalProperty ; rdfs:domain ex:Item ; rdfs:range xsd:integer .
            ex:Severe owl:equivalentClass [ owl:intersectionOf ( ex:Item [ owl:onProperty ex:level ; owl:hasValue 9 ] ) ] .
            [] a ob:Mapping ; ob:from ex:Tip ; ob:to ex:Flood ; ex:text "'tipped'" .""");
    static final List<String> USERS = List.of(
            "role everything publish=*,address:# subscribe=*,address:# administer=*",
            "user root roles=everything",
            "user gauge publish=Flood,Tip",
            "user desk subscribe=Hazard,-Plot,address:desk.#",
            "user clerk publish=Payroll subscribe=Payroll",
            "user warden subscribe=Flood,Incident administer=Flood",
            "user chief subscribe=Severe",
            "user radio gateway=Flood",
            "user idle");

    final Node node;
    private final Path file;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Agency(Path folder, UnaryOperator<Node.Builder> more) throws IOException {
        file = Files.createDirectories(folder).resolve("users.txt");
        if (!Files.exists(file)) {
            write(USERS);
        }
        node = more.apply(Node.builder(folder.resolve("data"))
                        .schemas(SCHEMAS)
                        .users(file)
                        .port(0)
                        .httpPort(0))
                .start();
    }

    static String password(String user) {
        return "pässword:of-" + user;
    }

    static String event(String type, String text, String... more) {
        return Fixtures.PREFIXES + "<urn:e:" + text + "> a ex:" + type + " ; ex:text \"" + text + "\" ; "
                + String.join(" ; ", more) + " .";
    }

    static String lasting() {
        return "ob:expires \"2999-01-01T00:00:00Z\"^^xsd:dateTime";
    }

    /** The texts of what comes before the event with the text {@code last}. */
    static List<String> upTo(MessageConsumer consumer, String last) throws Exception {
        List<String> texts = new ArrayList<>();
        for (String text = text(TestNode.next(consumer)); !text.equals(last); text = text(TestNode.next(consumer))) {
            texts.add(text);
        }
        return texts;
    }

    static String text(jakarta.jms.Message message) throws Exception {
        return Web.JSON.readTree(message.getBody(String.class)).path("text").asText();
    }

    /** Adds these lines, each in place of any for the same user. One that is only a name removes that user. */
    void change(String... lines) throws IOException {
        UsersFile users = UsersFile.read(file);
        List<String> all = new ArrayList<>(Files.readAllLines(file));
        for (String line : lines) {
            String name = line.contains(" ") ? line.split(" ", -1)[1] : line;
            all.removeIf(each -> (each + " ").startsWith("user " + name + " "));
            if (line.contains(" ")) {
                all.add(
                        line.contains("password=")
                                ? line
                                : line + " password="
                                        + users.user(name).map(Listed::password).orElseGet(() -> hash(name)));
            }
        }
        Files.move(Files.write(file.resolveSibling("draft"), all), file, StandardCopyOption.ATOMIC_MOVE);
        node.reloadUsers();
    }

    Connection connect(String user, String password, String clientId) throws JMSException {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(node.url());
        opened.push(factory);
        Connection connection = factory.createConnection(user, password);
        opened.push(connection);
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        connection.start();
        return connection;
    }

    Session session(String user) throws JMSException {
        return connect(user, password(user), null).createSession();
    }

    MessageConsumer subscribe(String user, String topic, String selector) throws JMSException {
        Session session = session(user);
        return session.createConsumer(session.createTopic(topic), selector);
    }

    void publish(String user, String topic, String... events) throws JMSException {
        try (Connection connection = connect(user, password(user), null)) {
            Session session = connection.createSession();
            for (String event : events) {
                TestNode.send(session, topic, session.createTextMessage(event));
            }
        }
    }

    /** What a user is shown of a queue. */
    List<jakarta.jms.Message> browse(String user, String queue) throws JMSException {
        Session session = session(user);
        List<jakarta.jms.Message> found = new ArrayList<>();
        Enumeration<?> shown = session.createBrowser(session.createQueue(queue)).getEnumeration();
        shown.asIterator().forEachRemaining(each -> found.add((jakarta.jms.Message) each));
        return found;
    }

    Web web(String user) {
        byte[] pair = (user + ":" + password(user)).getBytes(UTF_8);
        return new Web(node, "Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
    }

    void disconnectAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Override
    public void close() throws Exception {
        disconnectAll();
        node.close();
    }

    private void write(List<String> lines) throws IOException {
        Files.write(
                file,
                Stream.concat(
                                Stream.of("ontobus-users 1"),
                                lines.stream()
                                        .map(line -> line.startsWith("user")
                                                ? line + " password=" + hash(line.split(" ", -1)[1])
                                                : line))
                        .toList());
    }

    private static String hash(String user) {
        return Passwords.hash(password(user), 1);
    }
}
