package dev.truesize.check.finding;

import dev.truesize.model.InputException;
import java.util.Map;

/** The kinds of finding that the configuration makes more or less serious than usual. */
public record Severities(Map<Finding.Grade, Finding.Severity> byGrade) {
    public Severities {
        byGrade = Map.copyOf(byGrade);
    }

    /** Refuses a kind that is no verdict on a binding. */
    public static Finding.Grade gradeNamed(String label) {
        Finding.Grade grade = Finding.Grade.named(label);
        if (grade == Finding.Grade.NOT_CHECKED) {
            throw new InputException("what is not checked has no severity to set; --strict makes it fail a run");
        }
        return grade;
    }

    public Check applyTo(Check check) {
        return check.withFindings(check.findings().stream()
                .map(finding -> finding.withSeverity(byGrade.getOrDefault(finding.grade(), finding.severity())))
                .filter(finding -> finding.severity() != Finding.Severity.OFF)
                .toList());
    }
}
