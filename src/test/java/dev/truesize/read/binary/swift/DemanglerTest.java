package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.model.swift.SwiftSyntax;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The grammar, and the examples of identifiers, are those of Swift's {@code docs/ABI/Mangling.rst}. */
class DemanglerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SDySSSiGSg                                   | [String: Int]?
        SaySaySdGG                                   | [[Double]]
        SDyS2SG                                      | [String: String]
        Si1x_Sb1yt                                   | (x: Int, y: Bool)
        yt                                           | Void
        yycSg                                        | (() -> Void)?
        SbSi_SSztYaYbKc                              | @Sendable (Int, inout String) async throws -> Bool
        ySiYbScMYcc                                  | @Sendable @MainActor (Int) -> Void
        ySSd_tXB                                     | @convention(block) (String...) -> Void
        yp                                           | Any
        yXlSg                                        | AnyObject?
        s5Error_pSg                                  | (any Error)?
        SE_Sep                                       | any Encodable & Decodable
        SH_So6UIViewCXc                              | any UIView & Hashable
        Sl_pSi7ElementRts_XP                         | any Collection<Int>
        SH_pXp                                       | any Hashable.Type
        Sim                                          | Int.Type
        So8NSObjectCSgXw                             | weak NSObject?
        3App4NodeCXo                                 | unowned Node
        s6ResultOyxq_G                               | Result<A, B>
        7ElementSTQz                                 | A.Element
        3App5OuterV5InnerVySi_SSG                    | Outer<Int>.Inner<String>
        SS10FoundationE8EncodingV                    | String.Encoding
        3zim4zangC4zungV_AeA7zippityVAC3zooVt        | (zang.zung, zang.zung, zippity, zang.zoo)
        9AbcDefGHI02Myac1_B0V                        | MyAbcGHI_Def
        3App0012vergenza_JFaV                        | vergüenza
        3App3Box33_0123456789ABCDEF0123456789ABCDEFLLV | Box
        Shy3App1KVACSH3LibyHCg_G                     | Set<K>
        s11InlineArrayVy$2_SiG                       | InlineArray<3, Int>
        """)
    void spellsAsSwiftDoes(String mangled, String spelled) {
        assertThat(SwiftSyntax.spell(Demangler.type(mangled, List.of(), _ -> {})))
                .isEqualTo(spelled);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Sg", "SiSi", "99App", "AZ", "SayG_", "SiXQ", "0z3AppV", "\1"})
    void aNameOutsideTheGrammarIsNoType(String mangled) {
        assertThat(Demangler.type(mangled, List.of(), _ -> {})).isEqualTo(Demangler.NOT_UNDERSTOOD);
    }

    @Test
    void aNameThatDoublesWithEveryFewBytesIsRefused() {
        StringBuilder name = new StringBuilder("SaySiG");
        for (char earlier = 'A'; earlier <= 'Z'; earlier++) {
            name.append("_A").append(earlier).append("tSg");
        }
        assertThatThrownBy(() -> Demangler.type(name.toString(), List.of(), _ -> {}))
                .hasMessageContaining("10,000 parts");
    }
}
