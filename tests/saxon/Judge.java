import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.*;

/** Runs Saxon-HE on the commands of its input, whose fields are separated by tabs, and prints a line for each. */
public class Judge {
  private final Processor saxon = new Processor(false);
  private XdmItem context;
  private XsltExecutable stylesheet;

  private String run(String[] fields) throws SaxonApiException {
    switch (fields[0]) {
      case "document":
        context = saxon.newXPathCompiler().evaluateSingle("*", saxon.newDocumentBuilder().build(new File(fields[1])));
        return "";
      case "xpath":
        XPathCompiler compiler = saxon.newXPathCompiler();
        compiler.declareNamespace("p", "urn:p");
        compiler.setBackwardsCompatible(fields[1].equals("xslt"));
        return compiler.evaluateSingle(fields[2], context).getStringValue();
      case "stylesheet":
        stylesheet = saxon.newXsltCompiler().compile(new StreamSource(new File(fields[1])));
        return "";
      case "save":
        transformer(fields[1], saxon.newSerializer(new File(fields[2]))).transform();
        return "";
      default:
        XdmDestination result = new XdmDestination();
        transformer(fields[1], result).transform();
        return result.getXdmNode().getStringValue();
    }
  }

  private XsltTransformer transformer(String input, Destination output) throws SaxonApiException {
    XsltTransformer transformer = stylesheet.load();
    transformer.setSource(new StreamSource(new File(input)));
    transformer.setDestination(output);
    return transformer;
  }

  public static void main(String[] arguments) throws Exception {
    Judge judge = new Judge();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream output = new PrintStream(System.out, false, StandardCharsets.UTF_8);
    for (String line; (line = input.readLine()) != null; ) {
      try {
        output.println(judge.run(line.split("\t")));
      } catch (SaxonApiException | RuntimeException error) {
        output.println("error: " + String.valueOf(error.getMessage()).replaceAll("\\s+", " "));
      }
    }
    output.flush();
  }
}
