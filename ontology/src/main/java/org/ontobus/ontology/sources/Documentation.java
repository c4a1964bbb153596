package org.ontobus.ontology.sources;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.xerces.xs.XSAnnotation;
import org.apache.xerces.xs.XSObjectList;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.XmlInput;

/** Takes the text out of XSD annotations. */
public final class Documentation {
    private static final Pattern BLANK_LINE = Pattern.compile("\\n\\s*\\n");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private Documentation() {}

    /** The paragraphs of the first list that has any, with blank lines between; or empty. */
    public static String of(XSObjectList... lists) {
        for (XSObjectList annotations : lists) {
            String text = IntStream.range(0, annotations.getLength())
                    .mapToObj(i -> of((XSAnnotation) annotations.item(i)))
                    .filter(each -> !each.isEmpty())
                    .collect(joining("\n\n"));
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    static String of(@Nullable XSAnnotation annotation) {
        if (annotation == null) {
            return "";
        }
        return BLANK_LINE
                .splitAsStream(XmlInput.read(annotation.getAnnotationString(), Documentation::text))
                .map(paragraph -> SPACES.matcher(paragraph).replaceAll(" ").strip())
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(joining("\n\n"));
    }

    private static String text(XMLStreamReader xml) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean within = false;
        for (int depth = 1; depth > 0; ) {
            int token = xml.next();
            if (token == XMLStreamConstants.START_ELEMENT) {
                within = ++depth == 2 ? xml.getLocalName().equals("documentation") : within;
            } else if (token == XMLStreamConstants.END_ELEMENT) {
                text.append(--depth == 1 ? "\n\n" : " ");
            } else if (within && (token == XMLStreamConstants.CHARACTERS || token == XMLStreamConstants.CDATA)) {
                text.append(xml.getText());
            }
        }
        return text.toString();
    }
}
