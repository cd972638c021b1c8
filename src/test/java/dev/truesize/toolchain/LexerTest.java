package dev.truesize.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.toolchain.process.Host;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LexerTest {
    private static SourceText lex(String text) {
        return Tools.with(toolchain -> toolchain.lexer().lex(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void commentsLiteralsAndSplicesHideNothing(String lineBreak) {
        SourceText text = lex("""
                \uFEFF#define ACCEPT "*/*" /* a comment
                that goes on */ tail
                # /* 条件 */ if\\
                def A // comment \\
                swallowed
                int 宽 = R"(
                #endif
                )"; @end
                #else
                #error don't
                #endif
                """.replace("\n", lineBreak));
        assertThat(text.directives()).map(Directive::name).containsExactly("define", "ifdef", "else", "error", "endif");
        assertThat(text.directives().getFirst().macroBody().text()).isEqualTo("\"*/*\" tail");
        assertThat(text.code().names()).containsExactly("int", "宽");
        assertThat(text.code().list().getLast())
                .extracting(Token::text, Token::line)
                .containsExactly("@end", 8);
        assertThat(text.comments().size()).isEqualTo(3);
        assertThat(text.conditionals())
                .singleElement()
                .satisfies(one -> assertThat(one.branches()).hasSize(2));
    }

    @Test
    void aMacrosParametersAreNoNamesInItsBody() {
        assertThat(lex("#define F(a, b) a + c\n#define G (a)\n").directives())
                .map(definition -> definition.macroBody().names())
                .containsExactly(List.of("c"), List.of("a"));
    }

    @Test
    void anEmptyTextHasNoTokens() {
        assertThat(lex("").code().size()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "struct a {|true",
                "class __attribute__((aligned(8))) A final : B<int, C> {|true",
                "struct a *f(void) {|false",
                "struct a;|false",
                "class T> struct B {|false"
            })
    void aKeywordOpensARecordOnlyIfItsBodyFollows(String code, boolean opens) {
        assertThat(lex(code).code().opensRecord(0)).isEqualTo(opens);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "#define ACCEPT \"*/*\"~class Request { int id; };|CPP",
                "const char *url = \"http://a\"; namespace net { struct a { int b; }; }|CPP",
                "const char *help = \"std::string, @interface X\";|C",
                "struct node { int class;~ unsigned~ private : 1;~ char *~ namespace; };|C",
                "#ifdef __cplusplus~namespace a {}~#endif|C",
                "#ifdef __OBJC__~@class View;~#endif|C",
                "#import \"a.h\"~template <class T> struct box;|OBJCPP"
            })
    void aHeadersLanguageIsToldFromItsTokens(String lines, Language language) {
        Unit unit = Tools.with(Host.current(), tools -> Unit.of("a.h", lines.replace('~', '\n'), List.of(), tools));
        assertThat(unit.language()).isEqualTo(language);
    }
}
