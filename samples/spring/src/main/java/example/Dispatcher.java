package example;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.ConnectionFactory;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jms.JmsException;
import org.springframework.jms.annotation.EnableJms;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.SimpleJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.Header;

/** Publishes a gauge's readings as the XML they are, and hears of the severe ones as hazards. */
@Configuration
@EnableJms
public class Dispatcher {
    private static final String READING = """
            <Reading xmlns="urn:example:gauge" id="7" timestamp="2031-03-14T06:30:00Z">
              <stream>Alder</stream><state>%s</state><metres>%s</metres>
            </Reading>""";

    private final ObjectMapper json = new ObjectMapper();
    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

    /** What all hazards have, whichever source has sent them. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Hazard(String river, String severity) {}

    @JmsListener(destination = "events.Hazard", selector = "severity >= 'Severe'")
    void onHazard(String body, @Header("ob_type") String type) throws JsonProcessingException {
        Hazard hazard = json.readValue(body, Hazard.class);
        heard.add(hazard.severity() + " " + type + " on the " + hazard.river());
    }

    @Bean
    SimpleJmsListenerContainerFactory jmsListenerContainerFactory(ConnectionFactory connections) {
        var containers = new SimpleJmsListenerContainerFactory();
        containers.setConnectionFactory(connections);
        containers.setPubSubDomain(true);
        return containers;
    }

    @Bean
    JmsTemplate jmsTemplate(ConnectionFactory connections) {
        var template = new JmsTemplate(connections);
        template.setPubSubDomain(true);
        return template;
    }

    public static void main(String[] arguments) throws InterruptedException {
        String url = arguments.length > 0 ? arguments[0] : "tcp://127.0.0.1:61616";
        try (var spring = new AnnotationConfigApplicationContext()) {
            spring.registerBean(ActiveMQConnectionFactory.class, () -> new ActiveMQConnectionFactory(url));
            spring.register(Dispatcher.class);
            spring.refresh();

            JmsTemplate jms = spring.getBean(JmsTemplate.class);
            jms.convertAndSend("events", READING.formatted("Minor", "1.2"));
            jms.convertAndSend("events", READING.formatted("Severe", "4.6"));
            System.out.println(
                    "heard: " + spring.getBean(Dispatcher.class).heard.poll(20, TimeUnit.SECONDS));
            try {
                jms.convertAndSend("events", READING.formatted("Severe", "deep"));
            } catch (JmsException refused) {
                System.out.println("refused: " + refused.getMostSpecificCause().getMessage());
            }
        }
    }
}
