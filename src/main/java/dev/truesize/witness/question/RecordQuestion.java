package dev.truesize.witness.question;

import java.util.List;

/**
 * What a compiler is asked about one record: names, and no numbers.
 *
 * @param typeExpression C that names the record
 */
public record RecordQuestion(String name, String typeExpression, List<Member> members) {
    public RecordQuestion {
        members = List.copyOf(members);
    }

    /** A member that C can name. */
    public record Member(String name, Kind kind) {}

    /** How a member has to be measured. */
    public enum Kind {
        ORDINARY,
        OFFSET_ONLY,
        BIT_FIELD
    }
}
