package dev.truesize.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The XML that CI servers read test results from. */
public final class JUnitXml {
    private JUnitXml() {}

    /** How a case ended; the name of its element. */
    public enum Outcome {
        PASSED,
        FAILURE,
        SKIPPED
    }

    public record Case(String name, Outcome outcome, String message, List<String> details) {}

    public record Suite(String name, List<Case> cases) {}

    public static void print(List<Suite> suites, PrintWriter out) {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            open(xml, 0, "testsuites", "truesize");
            writeCounts(
                    xml,
                    suites.stream().flatMap(suite -> suite.cases().stream()).toList());
            for (Suite suite : suites) {
                open(xml, 1, "testsuite", suite.name());
                writeCounts(xml, suite.cases());
                for (Case one : suite.cases()) {
                    writeCase(xml, suite, one);
                }
                close(xml, 1);
            }
            close(xml, 0);
            xml.flush();
            out.println();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, Suite suite, Case one) throws XMLStreamException {
        open(xml, 2, "testcase", one.name());
        xml.writeAttribute("classname", "truesize." + suite.name());
        boolean passed = one.outcome() == Outcome.PASSED;
        xml.writeStartElement(passed ? "system-out" : one.outcome().name().toLowerCase(Locale.ROOT));
        if (!passed) {
            xml.writeAttribute("message", legal(one.message()));
        }
        xml.writeCharacters(
                legal(Stream.concat(passed ? Stream.of(one.message()) : Stream.empty(), one.details().stream())
                        .collect(joining("\n"))));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static void writeCounts(XMLStreamWriter xml, List<Case> cases) throws XMLStreamException {
        xml.writeAttribute("tests", Integer.toString(cases.size()));
        xml.writeAttribute(
                "failures",
                Long.toString(cases.stream()
                        .filter(one -> one.outcome() == Outcome.FAILURE)
                        .count()));
        xml.writeAttribute(
                "skipped",
                Long.toString(cases.stream()
                        .filter(one -> one.outcome() == Outcome.SKIPPED)
                        .count()));
    }

    private static void open(XMLStreamWriter xml, int depth, String element, String name) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
        xml.writeAttribute("name", legal(name));
    }

    private static void close(XMLStreamWriter xml, int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }

    /** XML 1.0 has no way to write most control characters. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", "?");
    }
}
