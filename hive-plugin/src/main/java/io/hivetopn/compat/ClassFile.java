package io.hivetopn.compat;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a class declares and what it names, read without loading it (JVM specification, chapter 4).
 * Hive has no bytecode library that is the same in all its versions.
 */
final class ClassFile {
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int METHOD_HANDLE = 15;
  private static final int METHOD_TYPE = 16;

  /** The superclass and the interfaces. */
  final List<String> supertypes = new ArrayList<>();

  /** The fields and methods that are not private, each as {@code name:descriptor}. */
  final Set<String> sharedMembers = new HashSet<>();

  final Set<String> privateMembers = new HashSet<>();

  /** The constant pool: each entry's tag, and its text or up to two numbers of other entries. */
  private final int[] tags;

  private final String[] texts;
  private final int[] firsts;
  private final int[] seconds;

  static ClassFile read(URL location) throws IOException {
    URLConnection connection = location.openConnection();
    // A cached jar is shared with other sessions, which close it when they end.
    connection.setUseCaches(false);
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(connection.getInputStream()))) {
      return new ClassFile(in);
    }
  }

  private ClassFile(DataInputStream in) throws IOException {
    in.readLong(); // The magic number and the version.
    tags = new int[in.readUnsignedShort()];
    texts = new String[tags.length];
    firsts = new int[tags.length];
    seconds = new int[tags.length];
    for (int entry = 1; entry < tags.length; ) {
      entry += readConstant(in, entry);
    }
    in.readInt(); // The flags and the class itself.
    int superclass = in.readUnsignedShort();
    if (superclass != 0) {
      supertypes.add(className(superclass));
    }
    for (int interfaces = in.readUnsignedShort(); interfaces > 0; interfaces--) {
      supertypes.add(className(in.readUnsignedShort()));
    }
    readMembers(in); // Fields.
    readMembers(in); // Methods.
  }

  /** The classes, fields and methods that the code names; a member as {@code owner.member}. */
  List<String> references() {
    List<String> references = new ArrayList<>();
    for (int entry = 1; entry < tags.length; entry++) {
      int tag = tags[entry];
      if (tag == CLASS) {
        references.add(className(entry));
      } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
        int nameAndType = seconds[entry];
        String member = texts[firsts[nameAndType]] + ":" + texts[seconds[nameAndType]];
        references.add(className(firsts[entry]) + "." + member);
      }
    }
    return references;
  }

  private String className(int entry) {
    return texts[firsts[entry]];
  }

  /** Returns the number of entries that the constant takes. */
  private int readConstant(DataInputStream in, int entry) throws IOException {
    tags[entry] = in.readUnsignedByte();
    switch (tags[entry]) {
      case UTF8:
        texts[entry] = in.readUTF();
        return 1;
      case LONG:
      case DOUBLE:
        in.readLong();
        return 2;
      case METHOD_HANDLE:
        in.readFully(new byte[3]);
        return 1;
      case CLASS:
      case STRING:
      case METHOD_TYPE:
        firsts[entry] = in.readUnsignedShort();
        return 1;
      default:
        firsts[entry] = in.readUnsignedShort();
        seconds[entry] = in.readUnsignedShort();
        return 1;
    }
  }

  private void readMembers(DataInputStream in) throws IOException {
    for (int count = in.readUnsignedShort(); count > 0; count--) {
      boolean isPrivate = Modifier.isPrivate(in.readUnsignedShort());
      String member = texts[in.readUnsignedShort()] + ":" + texts[in.readUnsignedShort()];
      (isPrivate ? privateMembers : sharedMembers).add(member);
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        in.readUnsignedShort(); // Its name.
        in.readFully(new byte[in.readInt()]);
      }
    }
  }
}
