package dev.truesize.read.binary.swift;

import static java.util.stream.Collectors.toMap;

import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The standard library's types that a mangled name abbreviates: {@code KNOWN-TYPE-KIND} in Swift's {@code Mangling.rst}. */
final class StandardNames {
    private static final Map<String, SwiftName> BY_CODE = Stream.of(
                    names(SwiftName.Kind.STRUCT, """
                        A=AutoreleasingUnsafeMutablePointer a=Array b=Bool D=Dictionary d=Double f=Float h=Set
                        I=DefaultIndices i=Int J=Character N=ClosedRange n=Range O=ObjectIdentifier P=UnsafePointer
                        p=UnsafeMutablePointer R=UnsafeBufferPointer r=UnsafeMutableBufferPointer S=String s=Substring
                        u=UInt V=UnsafeRawPointer v=UnsafeMutableRawPointer W=UnsafeRawBufferPointer
                        w=UnsafeMutableRawBufferPointer cC=CheckedContinuation cc=UnsafeContinuation
                        cE=CancellationError ce=UnownedSerialExecutor cG=TaskGroup cg=ThrowingTaskGroup cJ=UnownedJob
                        cP=TaskPriority cS=AsyncStream cs=AsyncThrowingStream cT=Task ct=UnsafeCurrentTask"""),
                    names(SwiftName.Kind.ENUM, "q=Optional"),
                    names(SwiftName.Kind.CLASS, "cM=MainActor"),
                    names(SwiftName.Kind.PROTOCOL, """
                        B=BinaryFloatingPoint E=Encodable e=Decodable F=FloatingPoint G=RandomNumberGenerator H=Hashable
                        j=Numeric K=BidirectionalCollection k=RandomAccessCollection L=Comparable l=Collection
                        M=MutableCollection m=RangeReplaceableCollection Q=Equatable T=Sequence t=IteratorProtocol
                        U=UnsignedInteger X=RangeExpression x=Strideable Y=RawRepresentable y=StringProtocol
                        Z=SignedInteger z=BinaryInteger cA=Actor cF=Executor cf=SerialExecutor ch=TaskExecutor
                        cI=AsyncIteratorProtocol ci=AsyncSequence"""))
            .flatMap(names -> names)
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Map<Character, String> BUILTINS = Map.ofEntries(
            Map.entry('b', "BridgeObject"),
            Map.entry('B', "UnsafeValueBuffer"),
            Map.entry('c', "RawUnsafeContinuation"),
            Map.entry('D', "DefaultActorStorage"),
            Map.entry('d', "NonDefaultDistributedActorStorage"),
            Map.entry('e', "Executor"),
            Map.entry('j', "Job"),
            Map.entry('O', "UnknownObject"),
            Map.entry('o', "NativeObject"),
            Map.entry('p', "RawPointer"),
            Map.entry('w', "Word"));

    private StandardNames() {}

    /** Reads what follows an {@code S}. */
    static SwiftName nominal(MangledText text) {
        return Optional.ofNullable(BY_CODE.get((text.skip('c') ? "c" : "") + text.next()))
                .orElseThrow(MangledText.NotUnderstood::new);
    }

    /** Reads what follows a {@code B}. */
    static SwiftType builtin(MangledText text) {
        char code = text.next();
        return new SwiftType.Builtin(
                switch (code) {
                    case 'i' -> "Int" + (text.index() - 1);
                    case 'f' -> "FPIEEE" + (text.index() - 1);
                    default -> Optional.ofNullable(BUILTINS.get(code)).orElseThrow(MangledText.NotUnderstood::new);
                });
    }

    private static Stream<Map.Entry<String, SwiftName>> names(SwiftName.Kind kind, String pairs) {
        return Stream.of(pairs.split("\\s+"))
                .map(pair -> pair.split("="))
                .map(pair -> Map.entry(pair[0], new SwiftName(kind, SwiftName.STANDARD_LIBRARY, List.of(pair[1]), 0)));
    }
}
