// SparkSort INPUT OUTPUT_DIRECTORY: sortByKey of Sort Benchmark records, on all local cores.
import java.io.*;
import java.util.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import scala.Tuple2;

public class SparkSort {
  static class Unsigned implements Comparator<byte[]>, Serializable {
    public int compare(byte[] a, byte[] b) {
      return Arrays.compareUnsigned(a, b);
    }
  }

  public static void main(String[] args) {
    String output = args[1];
    new File(output).mkdirs();
    SparkConf conf = new SparkConf().setAppName("sort").setMaster("local[*]")
        .set("spark.ui.enabled", "false").set("spark.driver.host", "127.0.0.1").set("spark.log.level", "ERROR")
        .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .set("spark.shuffle.compress", "false").set("spark.local.dir", ".");
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      spark.binaryRecords(args[0], 100)
          .mapToPair(record -> new Tuple2<>(Arrays.copyOf(record, 10), Arrays.copyOfRange(record, 10, 100)))
          .sortByKey(new Unsigned())
          .foreachPartition(records -> {
            File part = new File(output, "part-" + TaskContext.getPartitionId());
            try (OutputStream out = new BufferedOutputStream(new FileOutputStream(part), 1 << 20)) {
              while (records.hasNext()) {
                Tuple2<byte[], byte[]> record = records.next();
                out.write(record._1);
                out.write(record._2);
              }
            }
          });
    }
  }
}
