// An angle bracket in mm. Its back is fixed to a wall at x = 0, and a load hangs from the end of its shelf.
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 40, 20, 5};
Box(2) = {0, 0, 0, 5, 20, 35};
Box(3) = {5, 0, 5, 6, 20, 6};
Cylinder(4) = {11, 0, 11, 0, 20, 0, 6};
Cylinder(5) = {30, 10, 0, 0, 0, 5, 3};
BooleanUnion(6) = {Volume{1}; Delete;}{Volume{2, 3}; Delete;};
BooleanDifference(7) = {Volume{6}; Delete;}{Volume{4, 5}; Delete;};

Physical Volume("PART") = {7};
Physical Surface("WALL") = Surface In BoundingBox{-0.1, -0.1, -0.1, 0.1, 20.1, 35.1};
Physical Surface("HOLE") = Surface In BoundingBox{26.9, 6.9, -0.1, 33.1, 13.1, 5.1};

Mesh.MeshSizeMax = 2;
Mesh.ElementOrder = 2;
Mesh.SaveGroupsOfNodes = 1;
