package io.hivetopn.compat;

import static java.util.Arrays.asList;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a class declares and what it names, read without loading it. */
final class ClassFile extends ClassVisitor {
  /** The superclass and the interfaces. */
  final List<String> supertypes = new ArrayList<>();

  /** The fields and methods that are not private, each as {@code name:descriptor}. */
  final Set<String> sharedMembers = new HashSet<>();

  final Set<String> privateMembers = new HashSet<>();

  /** The classes, fields and methods that the code names; a member as {@code owner.member}. */
  final Set<String> references = new HashSet<>();

  private ClassFile() {
    super(Opcodes.ASM9);
  }

  static ClassFile read(URL location, boolean withCode) throws IOException {
    URLConnection connection = location.openConnection();
    // A cached jar is shared with other sessions, which close it when they end.
    connection.setUseCaches(false);
    try (InputStream in = connection.getInputStream()) {
      ClassReader reader = new ClassReader(in);
      ClassFile file = new ClassFile();
      reader.accept(file, withCode ? ClassReader.SKIP_DEBUG : ClassReader.SKIP_CODE);
      Optional.ofNullable(reader.getSuperName()).ifPresent(file.supertypes::add);
      file.supertypes.addAll(asList(reader.getInterfaces()));
      file.references.addAll(file.supertypes);
      return file;
    }
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    declare(access, name, descriptor);
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    declare(access, name, descriptor);
    return new Code();
  }

  private void declare(int access, String name, String descriptor) {
    (Modifier.isPrivate(access) ? privateMembers : sharedMembers).add(name + ":" + descriptor);
  }

  /** Collects the references of one method. */
  private final class Code extends MethodVisitor {
    Code() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      references.add(type);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      addMember(owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      addMember(owner, name, descriptor);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... constants) {
      asList(constants).forEach(this::visitLdcInsn);
    }

    @Override
    public void visitLdcInsn(Object constant) {
      if (constant instanceof Handle) {
        Handle member = (Handle) constant;
        addMember(member.getOwner(), member.getName(), member.getDesc());
      } else if (constant instanceof Type && ((Type) constant).getSort() == Type.OBJECT) {
        references.add(((Type) constant).getInternalName());
      }
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      Optional.ofNullable(type).ifPresent(references::add);
    }

    private void addMember(String owner, String name, String descriptor) {
      references.add(owner);
      references.add(owner + "." + name + ":" + descriptor);
    }
  }
}
