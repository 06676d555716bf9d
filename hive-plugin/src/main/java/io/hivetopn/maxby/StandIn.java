package io.hivetopn.maxby;

import io.hivetopn.shell.TopNVectorAggregate;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedUDAFs;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** An evaluator that is never run. It tells Hive's vectorizer a type, and a vectorized form. */
@VectorizedUDAFs(TopNVectorAggregate.class)
final class StandIn extends GenericUDAFMax.GenericUDAFMaxEvaluator {
  private final TypeInfo result;

  StandIn(TypeInfo result) {
    this.result = result;
  }

  @Override
  public ObjectInspector init(GenericUDAFEvaluator.Mode mode, ObjectInspector[] arguments) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(result);
  }
}
