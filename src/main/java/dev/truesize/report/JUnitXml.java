package dev.truesize.report;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
import dev.truesize.verify.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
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
    enum Outcome {
        PASSED,
        FAILURE,
        SKIPPED
    }

    record Case(String name, Outcome outcome, String message, List<String> details) {}

    record Suite(String name, List<Case> cases) {}

    public static void print(Verdict verdict, PrintWriter out) {
        print(
                verdict.targets().stream()
                        .map(target -> {
                            List<Case> cases = new ArrayList<>(target.evidence().stream()
                                    .map(JUnitXml::caseOf)
                                    .toList());
                            verdict.missing(target)
                                    .forEach(kind -> cases.add(new Case(
                                            "required " + kind.label(),
                                            Outcome.FAILURE,
                                            "this evidence was required, and was skipped",
                                            List.of())));
                            target.skipped()
                                    .forEach(skipped -> cases.add(
                                            new Case(skipped.name(), Outcome.SKIPPED, skipped.reason(), List.of())));
                            return new Suite(target.target().name(), cases);
                        })
                        .toList(),
                out);
    }

    private static Case caseOf(Evidence evidence) {
        return switch (evidence) {
            case Evidence.Skipped skipped ->
                new Case(evidence.kind().label(), Outcome.SKIPPED, skipped.reason(), List.of());
            case Evidence.Ran ran -> {
                List<Mismatch> mismatches = ran.comparison().mismatches();
                String summary = "%s in %s, by %s"
                        .formatted(
                                Words.count(mismatches.size(), "mismatch"),
                                Words.count(ran.comparison().compared(), "figure"),
                                VerifyText.witness(ran));
                List<String> details = Stream.concat(
                                mismatches.stream().map(VerifyText::sentence), ran.notes().stream())
                        .toList();
                yield new Case(
                        evidence.kind().label(),
                        mismatches.isEmpty() ? Outcome.PASSED : Outcome.FAILURE,
                        summary,
                        details);
            }
        };
    }

    static void print(List<Suite> suites, PrintWriter out) {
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
